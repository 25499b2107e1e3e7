package adm

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/db/adm"
	"terraform-provider-oracleai/internal/db/jsonvalue"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/tfschema"
	"terraform-provider-oracleai/internal/verify"
)

//go:embed rag_collection.md
var ragCollectionDescription string

type ragCollectionModel struct {
	ID              types.String `tfsdk:"id"`
	Revision        types.String `tfsdk:"revision"`
	CollectionID    types.String `tfsdk:"collection_id"`
	Owner           types.String `tfsdk:"owner"`
	Name            tfattr.Text  `tfsdk:"name"`
	Description     types.String `tfsdk:"description"`
	Config          tfattr.Text  `tfsdk:"config"`
	EffectiveConfig types.String `tfsdk:"effective_config"`
	lifecycle.Checked
}

var ragCollection = lifecycle.DefineWithRevision(lifecycle.Definition[ragCollectionModel]{
	TypeName:    "adm_rag_collection",
	Noun:        "RAG collection",
	Store:       ragCollectionStore{},
	IDAttribute: "id",
	Owner:       lifecycle.OwnedByADMSchema,
	Plan:        planRAGCollection,
	Tolerates: func(attribute string, planned, stored ragCollectionModel) bool {
		return attribute == "config" && stored.config().Holds(planned.config())
	},
	Checks: &lifecycle.Checks[ragCollectionModel]{
		Run: func(ctx context.Context, op *lifecycle.Operation, m ragCollectionModel) []verify.Finding {
			return op.Checker.RAGCollection(ctx, m.collection())
		},
	},
	Names:        collectionNames,
	HoldsData:    true,
	TrySuccessor: tryCollection,
	Loses: func(m ragCollectionModel, _ []ledger.Claim) string {
		return "The chunks and vectors of " + m.Name.Sent() + " are deleted. Its documents stay."
	},
	Schema: schema.Schema{
		MarkdownDescription: ragCollectionDescription + tfschema.SeeADMGuide,
		Attributes: map[string]schema.Attribute{
			"name": tfschema.Required(tfschema.NormalizedString(tfattr.Lower,
				"The name, of letters, digits, `_` and `-`, in any letter case. It changes in place.",
				adm.CheckCollectionName)),
			"description": tfschema.String("A description. It cannot be read back, so the first apply after an import " +
				"writes it. Left out, it stays as it is, and a new collection is described by its name."),
			"config": tfschema.Required(tfschema.NormalizedString(tfattr.JSON,
				"ADM's config, as a JSON object. It needs `source_folder_path` or `source_file_annotation_key`, "+
					"`content_type`, and `embedding` with `provider`, `model` and `dimensions`. "+
					"Changing one of the last four, `chunks`, `vector_store` or `distance_metric` forces replacement, which "+
					"embeds every document again. Leaving out one of those three, `vector_index` or a `default_` key keeps "+
					"its stored value. It is stored in state, so keep keys in a web credential.",
				tfattr.JSONObject, func(text string) error { return adm.ParseCollectionConfig(text).Check() })),

			"id":               tfschema.ComputedString("The name in lower case, which is also the import id."),
			"collection_id":    tfschema.ComputedString("ADM's id, which its search functions take. Keep it as a string."),
			"effective_config": tfschema.ComputedString("The config as ADM holds it, with its defaults."),
			"owner":            tfschema.Owner,
		},
	},
})

func (m ragCollectionModel) config() adm.CollectionConfig {
	return adm.ParseCollectionConfig(m.Config.Sent())
}

func (m ragCollectionModel) collection() adm.Collection {
	return adm.Collection{
		ID:          m.CollectionID.ValueString(),
		Name:        m.Name.Sent(),
		Description: m.Description.ValueString(),
		Config:      m.config().String(),
	}
}

// planRAGCollection says what a change of the config does to the vectors.
func planRAGCollection(ctx context.Context, change *lifecycle.Change[ragCollectionModel]) {
	if change.Creates {
		enterCollection(change.Run, change.Planned)
		return
	}
	if change.Differs("config") {
		planCollectionConfig(change)
	}
	if change.Differs("name", "config") {
		enterCollection(change.Run, change.Prior)
	}
	if !change.Replaces() {
		change.Planned.CollectionID = change.Prior.CollectionID
	} else if change.Clients != nil {
		name, id := change.Planned.Name.Sent(), change.Prior.CollectionID.ValueString()
		if err := checkCollectionNameIsFree(ctx, change.Clients.ADM, name, id); err != nil {
			change.Diagnostics.Append(tfdiag.Failure("replace RAG collection", change.Prior.ID.ValueString(), err))
		}
	}
}

// enterCollection tells the runs with run_on_change that a collection changes.
func enterCollection(run *verify.Plan, m ragCollectionModel) {
	run.ChangeParts(verify.CollectionsPart, verify.CollectionPart(m.CollectionID.ValueString()))
}

func planCollectionConfig(change *lifecycle.Change[ragCollectionModel]) {
	warn := func(summary, format string, keys []string) {
		if len(keys) > 0 {
			change.Diagnostics.AddAttributeWarning(path.Root("config"), summary,
				change.Prior.ID.ValueString()+": "+fmt.Sprintf(format, strings.Join(keys, ", ")))
		}
	}
	const (
		replaced     = "RAG collection will be embedded again"
		consequences = "so the collection is replaced. Its vectors are deleted, it gets a new collection_id, and " +
			"searches find nothing until ADM has embedded every document again, with paid calls."
	)
	if change.Planned.Config.IsUnknown() {
		return
	}
	stored := adm.ParseCollectionConfig(change.Prior.EffectiveConfig.ValueString())
	planned := adm.ParseCollectionConfig(change.Planned.Config.Sent())
	effect := planned.ChangeFrom(stored)
	switch {
	case len(effect.Vectors) > 0:
		change.ReplacedBy = append(change.ReplacedBy, "config")
		warn(replaced, "the vectors depend on %s, "+consequences, effect.Vectors)
	case jsonvalue.Equal(map[string]any(planned.Over(stored)), map[string]any(stored)):
		change.Planned.Config = change.Prior.Config
	default:
		warn("RAG collection will hold other documents", "after the change of %s, ADM embeds the documents that now "+
			"match, with paid calls, and deletes the vectors of those that no longer do.", effect.Sources)
		warn("RAG collection may be embedded again", "ADM does not say whether a change of %s makes it embed "+
			"documents again. To be sure that all are, apply with -replace for this resource.", effect.Uncertain)
	}
}

type ragCollectionStore struct{}

func (ragCollectionStore) Derive(m ragCollectionModel) ragCollectionModel {
	m.ID = tfattr.Derived(m.Name.Sent(), m.Name)
	return m
}

func (ragCollectionStore) ParseID(id string, blank ragCollectionModel) (ragCollectionModel, error) {
	blank.Name = tfattr.Lower.Value(strings.ToLower(id))
	return blank, adm.CheckCollectionName(id)
}

// Read goes by ADM's id, so that a collection that was renamed by hand is not created and embedded a second time.
func (ragCollectionStore) Read(
	ctx context.Context, op *lifecycle.Operation, known ragCollectionModel,
) (ragCollectionModel, bool, error) {
	stored, found, err := op.ADM.Collection(ctx, known.CollectionID.ValueString(), known.Name.Sent())
	op.SetObjectID(stored.ID)
	known.CollectionID = types.StringValue(stored.ID)
	known.Name = tfattr.Lower.Value(stored.Name)
	known.Config = tfattr.JSON.Value(stored.Config)
	known.EffectiveConfig = types.StringValue(stored.Config)
	return known, found, err
}

func (ragCollectionStore) Create(ctx context.Context, op *lifecycle.Operation, planned *ragCollectionModel) error {
	if op.Predecessor == "" {
		return op.Settle(ctx, func(ctx context.Context) error {
			return op.ADM.CreateCollection(ctx, planned.collection())
		})
	}
	err := op.Settle(ctx, func(ctx context.Context) error {
		return op.ADM.ReplaceCollection(ctx, op.Predecessor, planned.collection())
	})
	if err != nil {
		return err
	}
	if err := oracle.Repeat(ctx, func(ctx context.Context) error {
		return op.ADM.DeleteInterims(ctx, op.Predecessor)
	}); err != nil {
		op.Diagnostics.AddWarning("An interim RAG collection may be left", tfdiag.Detail(planned.Name.Sent(), err))
	}
	return nil
}

// tryCollection finds the refusals that only ADM knows, while Terraform still has the old collection in its state.
func tryCollection(ctx context.Context, op *lifecycle.Operation, arguments map[string]string) error {
	next := adm.Collection{
		Name:        strings.ToLower(arguments["name"]),
		Description: arguments["description"],
		Config:      adm.ParseCollectionConfig(arguments["config"]).String(),
	}
	if err := checkCollectionNameIsFree(ctx, op.ADM, next.Name, op.Predecessor); err != nil || arguments["config"] == "" {
		return err
	}
	err := op.ADM.TryCollection(ctx, op.Predecessor, next)
	if oracle.Refused(err) {
		return tfdiag.At("config", oracle.Advise(err,
			"Correct the config. If this configuration creates what it lacks, apply that first with -target."))
	}
	return err
}

// Update sends only what changes, so that ADM has no cause to embed again.
func (ragCollectionStore) Update(
	ctx context.Context, op *lifecycle.Operation, current *ragCollectionModel, planned ragCollectionModel,
) error {
	changed := adm.Collection{ID: current.CollectionID.ValueString()}
	if !tfattr.Equivalent(current.Name, planned.Name) {
		changed.Name = planned.Name.Sent()
		if err := checkCollectionNameIsFree(ctx, op.ADM, changed.Name, changed.ID); err != nil {
			return err
		}
	}
	if !tfattr.Equivalent(current.Description, planned.Description) {
		changed.Description = planned.Description.ValueString()
	}
	if !tfattr.Equivalent(current.Config, planned.Config) {
		stored := adm.ParseCollectionConfig(current.EffectiveConfig.ValueString())
		if keys := planned.config().ChangeFrom(stored).Vectors; len(keys) > 0 {
			return tfdiag.At("config", oracle.Advise(
				fmt.Errorf("its %s changed after the plan, and the vectors depend on that. Nothing was changed",
					strings.Join(keys, ", ")),
				"Plan again, with a refresh."))
		}
		changed.Config = planned.config().Over(stored).String()
	}
	if err := op.ADM.UpdateCollection(ctx, changed); err != nil {
		return err
	}
	current.Description = planned.Description
	return nil
}

func checkCollectionNameIsFree(ctx context.Context, client *adm.Client, name, ownID string) error {
	if holder, taken, err := client.Collection(ctx, "", name); !taken || holder.ID == ownID {
		return err
	}
	cause := fmt.Errorf("another collection has the name %s", name)
	return tfdiag.At("name", oracle.Advise(cause, "Choose another name, or rename or destroy that one in an earlier "+
		"apply. If that one has only come to this address, add a moved block. If a count has shifted, change it to "+
		"for_each, with such a block for each instance that stays."))
}

func (ragCollectionStore) Drop(
	ctx context.Context, op *lifecycle.Operation, state ragCollectionModel,
) (lifecycle.DropOutcome, error) {
	stored, found, err := op.ADM.Collection(ctx, state.CollectionID.ValueString(), state.Name.Sent())
	if !found {
		return lifecycle.DropConfirmed, err
	}
	return lifecycle.DropSent, op.ADM.DeleteCollection(ctx, stored.ID)
}
