package adm_test

import (
	"bytes"
	"strings"
	"sync"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
	"terraform-provider-oracleai/internal/testkit/acctest/relay"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

const (
	otherModel = `embedding = { provider = "ollama", model = "other", dimensions = 768 }`
	// refusedMetric is one of Oracle's, so only ADM can say that it does not take it.
	refusedMetric = `distance_metric = "Hamming"`
)

func wantOnlyTheOldCollection(t *testing.T, db *acctest.Database) {
	t.Helper()
	fixture.WantRows(t, db, collectionRows, "docs Files.")
	fixture.WantRows(t, db, embeddedFiles, "4")
}

func TestRAGReplacement_WhatIsKnownToFailIsRefusedAtPlan(t *testing.T) {
	fixture.OnBothReleases(t, func(_ *testing.T, db *acctest.Database, core *acctest.Core) {
		embeddedCollection(db, core)
		for member, want := range map[string]string{
			`content_type = "pdf"`:                                       `must be "text"`,
			`distance_metric = "Cosin"`:                                  "distance_metric",
			"chunks = { target_chunk_size = 200, overlap_size = 200 }":   "target_chunk_size (200) is too small for overlap",
			"chunks = { target_chunk_size = 200, min_chunk_size = 512 }": "too small for min_chunk_size (512)",
			"chunks = { target_chunk_size = 200, max_chunk_size = 199 }": "max_chunk_size (199) is too small",
			"chunks = { target_chunk_size = 200, overlap_size = -1 }":    "negative",
		} {
			core.Plan(docsWith(member)).Fails(".config", want)
		}
		core.Plan(docsWith("chunks = { target_chunk_size = 9, min_chunk_size = 9, max_chunk_size = 9 }")).Succeeds()
		db.Core().Converge(fixture.CollectionConfig("hr", "Theirs."))
		core.Plan(fixture.CollectionConfig("HR", "Files.", otherModel)).Fails(".name", "another collection has the name hr")
	})
}

// Terraform moves nothing to an address that is in the state, so a moved block alone cannot mend a shifted count.
func TestRAGReplacement_ByAShiftedCountIsRefusedWithTheWayOut(t *testing.T) {
	db := fixture.NewestRelease(t)
	core := db.Core()
	hr := fixture.CollectionConfig("hr", "Files.", otherModel)
	core.Converge(docsWith() + strings.Replace(hr, `"a"`, `"b"`, 1))
	core.Apply(hr).Fails("another collection has the name hr", "for_each")
	fixture.WantRows(t, db, collectionRows, "docs Files.", "hr Files.")
}

func TestRAGReplacement_RefusalThatOnlyADMKnowsChangesNothing(t *testing.T) {
	fixture.OnBothReleases(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
		embeddedCollection(db, core)
		for _, name := range []string{"docs", "papers"} {
			core.Apply(fixture.CollectionConfig(name, "Files.", refusedMetric)).Fails("left as it is", "ORA-20603")
			wantOnlyTheOldCollection(t, db)
			core.Plan(docsWith()).Quiet().Does()
		}
		// The plans that failed have left no successor behind.
		core.Apply("").Warns("loses data")
		fixture.WantRows(t, db, collectionRows)
	})
}

func TestRAGReplacement_ByFlagKeepsTheOldUntilTheNewStands(t *testing.T) {
	db := fixture.OldestRelease(t)
	core := db.Core()
	embeddedCollection(db, core)
	db.Core().Converge(fixture.CollectionConfig("hr", "Theirs."))
	core.Replace = []string{collectionAddress}
	core.Apply(docsWith(`source_folder_path = "/nowhere"`)).Fails("left as it is", "folder that does not exist")
	core.Apply(fixture.CollectionConfig("hr", "Files.")).Fails("left as it is", "another collection has the name hr")
	fixture.WantRows(t, db, embeddedFiles, "4")

	core.Apply(docsWith()).Succeeds()
	fixture.WantRows(t, db, collectionRows, "docs Files.", "hr Theirs.")
	fixture.WantRows(t, db, embeddedFiles, "0")
}

func TestRAGReplacement_RefusalOfAnUnknownValueKeepsTheOldInState(t *testing.T) {
	for name, late := range map[string]struct{ config, bad, good string }{
		"config": {docsWith("distance_metric = local.late"), "Hamming", "Dot"},
		"name":   {strings.Replace(docsWith(otherModel), `"docs"`, "local.late", 1), strings.Repeat("x", 300), "docs"},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.OnBothReleases(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
				embeddedCollection(db, core)
				id := core.Get(collectionAddress, "collection_id")
				core.Replace, core.Late = []string{collectionAddress}, map[string]string{"local.late": late.bad}
				core.Apply(late.config).Fails("ORA-")
				wantOnlyTheOldCollection(t, db)
				core.Has(collectionAddress, "collection_id", id)

				core.Replace, core.Late = nil, map[string]string{"local.late": late.good}
				core.Apply(late.config).Succeeds()
				fixture.WantRows(t, db, collectionRows, "docs Files.")
				fixture.WantRows(t, db, embeddedFiles, "0")
			})
		})
	}
}

func TestRAGReplacement_LeavesOnlyTheNew(t *testing.T) {
	fixture.OnBothReleases(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
		embeddedCollection(db, core)
		core.Converge(docsWith(otherModel)).Does("replace " + collectionAddress)
		fixture.WantRows(t, db, collectionRows, "docs Files.")
		core.Converge(fixture.CollectionConfig("papers", "Others.", `vector_store = "QDRANT"`))
		fixture.WantRows(t, db, collectionRows, "papers Others.")
		core.Converge(fixture.CollectionConfig("papers", "Third.", `vector_store = "QDRANT"`, otherModel))
		fixture.WantRows(t, db, collectionRows, "papers Third.")
	})
}

// The CLI drops the collection before it creates what the new config refers to, and then never creates the new one.
func TestRAGReplacement_ThatIsNeverCreatedKeepsTheOld(t *testing.T) {
	db := fixture.NewestRelease(t)
	fixture.WebCredentials(db, "Model_Key")
	w := db.Workspace()
	w.Write("main.tf", docsWith())
	w.Init()
	w.Must("apply", "-auto-approve")
	id := db.Column("SELECT rag_collection_id FROM adm_ai_rag_collections")[0]

	w.Write("main.tf", docsWith(refusedMetric))
	if output, exitCode := w.Run("apply", "-auto-approve"); exitCode == 0 {
		t.Fatalf("ADM's refusal passed: %s", output)
	}
	w.Write("main.tf", docsWith())
	w.Must("plan", "-detailed-exitcode")

	w.Write("main.tf", fixture.WebCredentialConfig()+docsWith(otherModel,
		"answer_model = { config = { g_apex_web_credential = "+webCredentialAddress+".static_id } }"))
	output, _ := w.Run("apply", "-auto-approve")
	if !strings.Contains(output, "exists already") || !strings.Contains(output, "not in the state") {
		t.Fatalf("the credential was not refused, or the old collection not named: %s", output)
	}
	fixture.WantRows(t, db, "SELECT rag_collection_id FROM adm_ai_rag_collections", id)
}

const collectionNames = "SELECT SUBSTR(collection_name, 1, 7) FROM adm_ai_rag_collections ORDER BY 1"

// beforeTheSwap acts on the database when the call that deletes the old collection is about to be sent.
func beforeTheSwap(act func()) relay.Rule {
	once := sync.OnceFunc(act)
	return func(_ int, request []byte) relay.Fault {
		if bytes.Contains(request, []byte(":old_id")) {
			once()
		}
		return relay.None
	}
}

func TestRAGReplacement_GoesOnIfAnEarlierCallHasDeletedTheOld(t *testing.T) {
	for _, name := range []string{"docs", "papers"} {
		db := acctest.AnotherSandbox(t, sandbox.Options{})
		network := db.Relay()
		core := db.Core()
		core.Converge(docsWith())
		network.Spoil(beforeTheSwap(func() {
			db.Do("DELETE FROM adm_ai_rag_collections")
		}))
		core.Converge(fixture.CollectionConfig(name, "New.", otherModel))
		fixture.WantRows(t, db, collectionRows, name+" New.")
	}
}

// refuseTheDelete has ADM refuse to delete the old collection, by giving it an id that none has.
func refuseTheDelete(_ int, request []byte) relay.Fault {
	copy(request, bytes.Replace(request, []byte("=> :old_id"), []byte("=> 1234567"), 1))
	return relay.None
}

func TestRAGReplacement_KeepsTheNewIfTheOldCannotBeDeleted(t *testing.T) {
	for _, name := range []string{"docs", "papers"} {
		db := acctest.AnotherSandbox(t, sandbox.Options{})
		network := db.Relay()
		core := db.Core()
		core.Converge(docsWith())
		network.Spoil(refuseTheDelete)
		next := fixture.CollectionConfig(name, "New.", otherModel)
		for _, config := range []string{fixture.CollectionConfig(name, "Abandoned.", otherModel), next} {
			core.Apply(config).Fails("ORA-20603", "under the name tf_next_")
		}
		fixture.WantRows(t, db, collectionNames, "docs", "tf_next", "tf_next")
		id := db.Column("SELECT rag_collection_id FROM adm_ai_rag_collections WHERE sandbox_description = 'New.'")[0]

		network.Heal()
		core.Converge(next)
		core.Has(collectionAddress, "collection_id", id)
		fixture.WantRows(t, db, collectionRows, name+" New.")
	}
}

func TestRAGReplacement_DoesNotKeepInStateAnOldOneThatIsGone(t *testing.T) {
	db := fixture.NewestRelease(t)
	network := db.Relay()
	core := db.Core()
	core.Converge(docsWith())
	network.Spoil(beforeTheSwap(func() {
		db.Do("UPDATE adm_ai_rag_collections SET rag_collection_id = '7'") // so that the rename is refused
	}))
	result := core.Apply(docsWith(otherModel))
	result.Fails("under the name tf_next_")
	if warnings := strings.Join(result.Warnings, "\n"); !strings.Contains(warnings, "docs is gone") {
		t.Errorf("the warnings are %s", warnings)
	}
	if addresses := core.Addresses(); len(addresses) > 0 {
		t.Errorf("the state has %v", addresses)
	}
}

func TestRAGReplacement_ThatThePlanKnewNothingOfMatchesOnlyItsName(t *testing.T) {
	const unknown = `resource "oracleai_adm_rag_collection" "a" {
		name   = local.name
		config = local.config
	}`
	const config = `{"source_folder_path": "/groups/finance", "content_type": "text",
		"embedding": {"provider": "ollama", "model": "other", "dimensions": 768}}`
	for name, want := range map[string][]string{"docs": {"docs"}, "papers": {"docs", "papers"}} {
		db := acctest.AnotherSandbox(t, sandbox.Options{})
		core := db.Core()
		core.Converge(docsWith())
		core.Replace = []string{collectionAddress}
		core.Late = map[string]string{"local.name": name, "local.config": config}
		if result := core.Apply(unknown).Succeeds(); name != "docs" {
			result.Warns("docs may be left behind")
		}
		fixture.WantRows(t, db, collectionNames, want...)
	}
}
