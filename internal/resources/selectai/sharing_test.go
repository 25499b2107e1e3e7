package selectai_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

// sharing has a team of APP's, and two other users who have all that it takes to run it but access to the team.
type sharing struct {
	t    *testing.T
	app  *acctest.Database
	core *acctest.Core
}

func newSharing(t *testing.T, dialect sandbox.Dialect) sharing {
	app := acctest.Sandbox(t, sandbox.Options{Dialect: dialect})
	app.As("ADMIN").Do("CREATE USER analyst IDENTIFIED BY "+sandbox.Password, "CREATE ROLE readers",
		"GRANT CREATE SESSION, readers TO analyst",
		"GRANT EXECUTE ON DBMS_CLOUD_AI TO PUBLIC", "GRANT EXECUTE ON DBMS_CLOUD_AI_AGENT TO PUBLIC")
	for _, user := range []string{"GUEST", "ANALYST"} {
		app.As(user).Core().Apply(fixture.ProfileBlock).Succeeds()
	}
	return sharing{t, app, app.Core()}
}

func sharedStack(arguments string) string {
	return strings.Replace(fixture.WholeStack, `name   = "acc_desk"`, "name = \"acc_desk\"\n"+arguments, 1) + `
		resource "oracleai_grant" "echo" {
		  grantee    = "PUBLIC"
		  object     = oracleai_plsql.echo.name
		  privileges = ["EXECUTE"]
		}`
}

func (s sharing) runsFor(guest, analyst bool) {
	s.t.Helper()
	for user, allowed := range map[string]bool{"GUEST": guest, "ANALYST": analyst} {
		result := s.app.As(user).Core().Apply(`resource "oracleai_team_run" "a" {
			team_name = "app.acc_desk"
			prompt    = "Hello"
		}`)
		if allowed {
			result.Succeeds()
		} else {
			result.Fails("does not exist")
		}
	}
}

func TestSharing_FollowsTheSetForUsersAndRoles(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Converge(sharedStack(`shared_with = ["guest"]`))
	s.runsFor(true, false)
	s.core.Plan(sharedStack(`shared_with = ["Guest"]`)).Does()
	s.core.Converge(sharedStack(`shared_with = ["readers"]`)).Does("update oracleai_team.desk")
	s.runsFor(false, true)
	s.core.Converge(sharedStack("")).Does("update oracleai_team.desk")
	s.runsFor(false, false)
}

// Only a run shows a team to its grantee, and that needs a model. A profile shows in a view.
func TestSharing_ReachesANewUser(t *testing.T) {
	db := acctest.One(t)
	admin := db.Admin()
	guest := admin.NewUser("acc_guest")
	admin.Do("GRANT EXECUTE ON DBMS_CLOUD_AI TO acc_guest")
	seen := "SELECT profile_name FROM all_cloud_ai_profiles WHERE owner = '" + db.Owner() +
		"' AND profile_name = 'ACC_LLM'"
	const shared = `shared_with = ["acc_guest"]`
	core := db.Core()
	core.Apply(stackWith("acc_llm", shared)).SkipIfRefused("PLS-00302", "this release cannot share a profile").Succeeds()
	fixture.WantRows(t, guest, seen, "ACC_LLM")
	core.Apply(stackWith("acc_desk", shared)).SkipIfRefused("PLS-00302", "this release cannot share a team").
		Does("update oracleai_profile.llm", "update oracleai_team.desk")
	fixture.WantRows(t, guest, seen)
	core.Converge(stackWith("acc_desk", "")).Does("update oracleai_team.desk")
}

func TestSharing_IsGrantedAgainAfterReCreation(t *testing.T) {
	s := newSharing(t, sandbox.Quirky)
	const both = "shared_with = [\"guest\", \"readers\"]\n"
	s.core.Converge(sharedStack(both))
	s.app.Do(fixture.DropByHand("team", "ACC_DESK"))
	s.core.Converge(sharedStack(both)).Does("create oracleai_team.desk")
	s.runsFor(true, true)
	s.core.Converge(sharedStack(both + `description = "New."`)).Does("update oracleai_team.desk")
	s.runsFor(true, true)
}

func TestSharing_FailureKeepsWhatWasGranted(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Converge(sharedStack(""))
	s.core.Apply(sharedStack(`shared_with = ["guest", "nobody"]`)).
		Fails("oracleai_team.desk.shared_with", "NOBODY", "ORA-01917")
	s.core.Has("oracleai_team.desk", "shared_with", `["GUEST"]`)
	s.core.Converge(sharedStack("")).Does("update oracleai_team.desk")
	s.runsFor(false, false)
}

func TestSharing_AccessThatIsGoneAlreadyIsNoError(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Converge(sharedStack(`shared_with = ["guest", "readers"]`))
	s.app.Do("DBMS_CLOUD_AI_AGENT.REVOKE_TEAM_ACCESS('ACC_DESK', 'GUEST')")
	s.app.As("ADMIN").Do("DROP ROLE readers")
	s.core.Converge(sharedStack(`shared_with = []`)).Does("update oracleai_team.desk")
}

func TestSharing_WithTheOwnerDoesNothing(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Converge(sharedStack(`shared_with = ["app", "guest"]`))
	s.runsFor(true, false)
	s.core.Converge(sharedStack(""))
	s.runsFor(false, false)
}

func TestSharing_AnotherSpellingOfAGranteeKeepsItsAccess(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Converge(sharedStack(`shared_with = ["guest", "\"GUEST\""]`))
	s.core.Converge(sharedStack(`shared_with = ["guest"]`))
	s.runsFor(true, false)
}

func sharedRAG(profileArguments, indexArguments string) string {
	return fmt.Sprintf(`
		resource "oracleai_credential" "key" {
		  name        = "acc_key"
		  username    = "u"
		  password_wo = "p"
		}
		resource "oracleai_profile" "rag" {
		  name            = "acc_rag"
		  ai_provider     = "oci"
		  credential_name = oracleai_credential.key.name
		  %s
		}
		resource "oracleai_vector_index" "docs" {
		  name                           = "acc_docs"
		  profile_name                   = oracleai_profile.rag.name
		  location                       = "https://objects.example/docs"
		  object_storage_credential_name = oracleai_credential.key.name
		  %s
		}`, profileArguments, indexArguments)
}

// sees checks which of APP's profiles and indexes a user finds, in the views of both objects and attributes.
func (s sharing) sees(user string, want ...string) {
	s.t.Helper()
	db := s.app.As(user)
	for _, views := range [][2]string{
		{"all_cloud_ai_profiles", "all_cloud_vector_indexes"},
		{"all_cloud_ai_profile_attributes", "all_cloud_vector_index_attributes"},
	} {
		got := slices.Concat(db.Column("SELECT profile_name FROM "+views[0]+" WHERE owner = 'APP'"),
			db.Column("SELECT index_name FROM "+views[1]+" WHERE owner = 'APP'"))
		if strings.Join(slices.Compact(got), " ") != s.app.Unique(strings.Join(want, " ")) {
			s.t.Errorf("%s sees %q in %s, want %q", user, got, views, want)
		}
	}
}

func onEachDialect(t *testing.T, test func(*testing.T, sharing)) {
	for _, dialect := range acctest.Dialects(t) {
		t.Run(fmt.Sprint(dialect), func(t *testing.T) { test(t, newSharing(t, dialect)) })
	}
}

func TestSharing_OfProfilesAndIndexesFollowsTheSetAndKeepsRevisions(t *testing.T) {
	const guest, readers = `shared_with = ["guest"]`, `shared_with = ["readers"]`
	onEachDialect(t, func(_ *testing.T, s sharing) {
		s.core.Converge(sharedRAG("", ""))
		profile := s.core.Get("oracleai_profile.rag", "revision")
		index := s.core.Get("oracleai_vector_index.docs", "revision")
		s.sees("GUEST")
		s.core.Converge(sharedRAG(guest, readers)).Does("update oracleai_profile.rag", "update oracleai_vector_index.docs")
		s.core.Has("oracleai_profile.rag", "revision", profile)
		s.core.Has("oracleai_vector_index.docs", "revision", index)
		s.sees("GUEST", "ACC_RAG")
		s.sees("ANALYST", "ACC_DOCS")
		s.core.Converge(sharedRAG("", guest))
		s.sees("GUEST", "ACC_DOCS")
		s.sees("ANALYST")
	})
}

func TestSharing_OfAProfileIsGrantedAgainInsideItsSwap(t *testing.T) {
	const guest = "shared_with = [\"guest\"]\n"
	onEachDialect(t, func(t *testing.T, s sharing) {
		s.core.Converge(sharedRAG(guest, guest))
		s.core.Apply(sharedRAG(guest+described+mistyped, guest)).Fails("has its old definition")
		s.sees("GUEST", "ACC_RAG", "ACC_DOCS")
		s.app.Events()
		s.core.Converge(sharedRAG(guest+described, guest))
		grants := s.app.Statements("GRANT_PROFILE_ACCESS")
		if len(grants) != 1 || !strings.Contains(grants[0], "DROP_PROFILE") {
			t.Errorf("want the swap itself to grant, got %q", grants)
		}
		s.sees("GUEST", "ACC_RAG", "ACC_DOCS")
	})
}

func TestSharing_FailedGrantOfANewIndexSaysHowToKeepIt(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	s.core.Apply(sharedRAG("", `shared_with = ["guest", "nobody"]`)).Fails("NOBODY", "terraform untaint")
	s.core.Has("oracleai_vector_index.docs", "shared_with", `["GUEST"]`)
}

func TestSharing_CredentialOfAProfileResolvesInTheGranteesSchema(t *testing.T) {
	s := newSharing(t, sandbox.Plain)
	generate := func(want string) {
		t.Helper()
		err := s.app.As("GUEST").Call(t.Context(),
			s.app.Unique("DECLARE l CLOB; BEGIN l := DBMS_CLOUD_AI.GENERATE('Hello', 'APP.ACC_RAG', 'chat'); END;"))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	s.core.Converge(sharedRAG("", ""))
	generate("ORA-20046")
	s.core.Converge(sharedRAG(`shared_with = ["guest"]`, ""))
	generate("ORA-20004")
	s.app.As("ADMIN").Do("CREATE PUBLIC SYNONYM acc_key FOR app.acc_key")
	generate("ORA-20004")
	s.app.Do("GRANT EXECUTE ON acc_key TO guest")
	generate("<nil>")
}

func TestSharing_IsRefusedBeforeAnyWriteWhereTheDatabaseLacksIt(t *testing.T) {
	const guest, lacks = "shared_with = [\"guest\"]\n", "cannot share a"
	db := acctest.Sandbox(t, sandbox.Options{})
	if err := db.Sandbox.RemoveSharing(); err != nil {
		t.Fatal(err)
	}
	core := db.Core()
	for _, c := range []struct{ config, address string }{
		{sharedRAG(guest, ""), "oracleai_profile.rag"},
		{sharedRAG("", guest), "oracleai_vector_index.docs"},
		{stackWith("acc_desk", guest), "oracleai_team.desk"},
	} {
		if result := core.Apply(c.config).Fails(lacks, "Remove shared_with"); len(result.Warnings) > 0 {
			t.Errorf("%s warns %q", c.address, result.Warnings)
		}
		if slices.Contains(core.Addresses(), c.address) {
			t.Errorf("%s is in state", c.address)
		}
	}
	core.Converge(stackWith("acc_desk", ""))
	core.Plan(stackWith("acc_desk", guest+described)).Fails(lacks)
}

func TestSharing_PlanSaysWhenAccessByHandMayBeLost(t *testing.T) {
	const lost = "may lose access that was granted by hand"
	core := acctest.Sandbox(t, sandbox.Options{}).Core()
	core.Converge(stackWith("acc_desk", "long_term_memory_length = 3"))
	core.Plan(stackWith("acc_desk", "long_term_memory_length = 4")).Quiet()
	core.Plan(stackWith("acc_desk", "")).Warns("The team", lost, "shared_with")
	core.Plan(stackWith("acc_desk", "long_term_memory_length = unknown")).Warns(lost)
	core.Plan(stackWith("acc_llm", described)).Warns("The profile", lost)
}
