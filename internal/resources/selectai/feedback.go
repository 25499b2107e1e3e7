package selectai

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/db/usersql"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/tfschema"
	"terraform-provider-oracleai/internal/verify"
)

//go:embed feedback.md
var feedbackDescription string

// exampleType is a map, because Terraform drops a misspelt member of an object before a provider sees it.
var exampleType = types.MapType{ElemType: types.StringType}

var feedback = lifecycle.DefineWithRevision(lifecycle.Definition[feedbackModel]{
	TypeName:    "feedback",
	Noun:        "feedback of profile",
	Store:       feedbackStore{},
	IDAttribute: "id",
	ReplacedBy:  []string{"profile_name"},
	Owner:       lifecycle.OwnedByLogin("owner"),
	Validate:    validateFeedback,
	Plan:        planFeedback,
	// The store refuses another's entry, which it can tell better than the model can.
	Revives: func(_, _ feedbackModel) (bool, error) { return true, nil },
	Checks: &lifecycle.Checks[feedbackModel]{
		Run: func(ctx context.Context, op *lifecycle.Operation, model feedbackModel) []verify.Finding {
			return op.Checker.Examples(ctx, model.profile(), model.examples())
		},
	},
	Names:     feedbackNames,
	Adopts:    true,
	HoldsData: true,
	Schema: schema.Schema{
		MarkdownDescription: feedbackDescription,
		Attributes: map[string]schema.Attribute{
			"profile_name": tfschema.Required(tfschema.NormalizedString(tfattr.Upper,
				"A profile of the login's schema."+tfschema.ForcesReplacement, selectai.Profile.CheckName)),
			"examples": schema.MapAttribute{
				MarkdownDescription: "The examples by question, each as `{ sql = ..., explanation = ... }`. `sql` is one " +
					"plain query, which is compiled, but never run, before each write and at each refresh. `explanation` " +
					"is optional. No two questions may differ only in letter case or spacing.",
				ElementType: exampleType,
				Required:    true,
			},
			"owner": tfschema.ComputedString("The schema that has the profile."),
			"id":    tfschema.ComputedString("`profile_name` in upper case."),
		},
	},
})

type feedbackModel struct {
	ProfileName tfattr.Text  `tfsdk:"profile_name"`
	Examples    types.Map    `tfsdk:"examples"`
	Owner       types.String `tfsdk:"owner"`
	ID          types.String `tfsdk:"id"`
	Revision    types.String `tfsdk:"revision"`
	lifecycle.Checked
}

func (m feedbackModel) profile() string { return m.ProfileName.Sent() }

// examples leaves out those whose SQL is not known yet, or that the database has lost.
func (m feedbackModel) examples() selectai.Examples {
	examples := selectai.Examples{}
	for question, element := range m.Examples.Elements() {
		members, _ := element.(types.Map)
		if texts := tfattr.TextsByKey(members); texts["sql"] != "" {
			examples[question] = selectai.Example{SQL: texts["sql"], Explanation: texts["explanation"]}
		}
	}
	return examples
}

// questions has an empty example, which differs from any entry, for each question.
func (m feedbackModel) questions() selectai.Examples {
	questions := selectai.Examples{}
	for question := range m.Examples.Elements() {
		questions[question] = selectai.Example{}
	}
	return questions
}

func exampleValue(example selectai.Example) types.Map {
	members := map[string]string{"sql": example.SQL}
	if example.Explanation != "" {
		members["explanation"] = example.Explanation
	}
	return tfattr.MapOf(members)
}

func (m feedbackModel) claim(question string) ledger.Claim {
	return ledger.Named(fmt.Sprintf("example %q of profile %s", question, m.profile()))
}

func feedbackNames(model feedbackModel, schema oracle.Name) lifecycle.Names {
	var names lifecycle.Names
	if model.ProfileName.IsUnknown() || !tfattr.Known(model.Examples) {
		names.MayHold = lifecycle.Anything
	}
	if model.ProfileName.IsUnknown() {
		return names
	}
	for _, question := range slices.Sorted(maps.Keys(model.examples())) {
		names.Holds = append(names.Holds, model.claim(question))
		names.Shape(model.claim(question), verify.FeedbackPart(model.profile()))
		names.Sets = append(names.Sets, lifecycle.Setting{Claim: model.claim(question)})
	}
	names.AttachedTo = []ledger.Claim{claim(selectai.Profile, model.profile(), schema)}
	return names
}

func validateFeedback(config feedbackModel, diags *diag.Diagnostics) {
	elements := config.Examples.Elements()
	seen := map[string]string{}
	for _, question := range slices.Sorted(maps.Keys(elements)) {
		members, _ := elements[question].(types.Map)
		err := errors.Join(selectai.CheckQuestion(question), checkExample(members))
		if other, found := seen[selectai.FoldQuestion(question)]; found {
			err = fmt.Errorf("the question %q differs only in letter case or spacing: keep one of the two", other)
		}
		seen[selectai.FoldQuestion(question)] = question
		if err != nil {
			diags.AddAttributeError(path.Root("examples").AtMapKey(question), "Invalid value for examples",
				tfdiag.Sentence(fmt.Sprintf("for %.200q, %v", question, err)))
		}
	}
}

func checkExample(example types.Map) error {
	texts := tfattr.TextsByKey(example)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if name != "sql" && name != "explanation" {
			return fmt.Errorf("the example has the member %q, and only sql and explanation exist", name)
		}
		if err := tfattr.WithinSizeLimit(texts[name]); err != nil {
			return err
		}
	}
	switch sql, given := example.Elements()["sql"]; {
	case example.IsUnknown(), given && sql.IsUnknown():
		return nil
	case texts["sql"] == "":
		return errors.New("the example has no sql")
	}
	return usersql.CheckQuery(texts["sql"])
}

// planFeedback tells the runs of a change. A null or empty explanation is the same as none.
func planFeedback(ctx context.Context, change *lifecycle.Change[feedbackModel]) {
	prior, planned := change.Prior, change.Planned
	same := tfattr.Known(planned.Examples) && maps.Equal(prior.examples(), planned.examples())
	if same && !change.Creates && len(prior.Examples.Elements()) == len(planned.Examples.Elements()) {
		change.Planned.Examples = prior.Examples
	}
	if !same || change.Differs("profile_name") {
		change.Run.ChangeParts(verify.FeedbackPart(planned.profile()))
	}
	if change.Replaces() {
		change.Run.ChangeParts(verify.FeedbackPart(prior.profile()))
	} else if !same && change.Clients != nil {
		warnOfDisplaced(ctx, change)
	}
	if change.Creates {
		refuseTakenQuestions(change)
	}
}

// refuseTakenQuestions fails the plan of a replacement, since after its drop it would be too late to refuse.
// Only a create that follows a drop has notes.
func refuseTakenQuestions(change *lifecycle.Change[feedbackModel]) {
	if taken := seenEntries(change.Notes).questionsOf(change.Planned); len(taken) > 0 {
		change.Diagnostics.AddAttributeError(path.Root("examples"),
			"Examples of the profile "+change.Planned.profile()+" cannot be replaced",
			"Others have given feedback on these questions, which a create does not take over:\n\n"+listQuestions(taken)+
				"\n\nApply without -replace or replace_triggered_by, so that the examples are updated.")
	}
}

// warnOfDisplaced shows the entries of others that an update replaces. State has room for only one to a question.
func warnOfDisplaced(ctx context.Context, change *lifecycle.Change[feedbackModel]) {
	profile := change.Prior.profile()
	stored, err := change.Clients.Objects.Feedback(ctx, profile)
	if err != nil {
		change.Diagnostics.Append(tfdiag.Failure("read feedback of profile", profile, err))
		return
	}
	// An unknown example may differ from any entry.
	wanted := change.Planned.questions()
	if change.Planned.Examples.IsUnknown() {
		wanted = change.Prior.questions()
	}
	maps.Copy(wanted, change.Planned.examples())
	// The apply refuses to take a new question from others.
	held := change.Prior.questions()
	maps.DeleteFunc(wanted, func(question string, _ selectai.Example) bool {
		_, isHeld := held[question]
		return !isHeld
	})
	if lost := writtenExamples(change.Notes).displacedOfOthers(wanted, stored); len(lost) > 0 {
		change.Diagnostics.AddAttributeWarning(path.Root("examples"),
			"Examples of the profile "+profile+" replace the feedback of others",
			"This apply deletes:\n\n"+listEntries(lost)+"\n\nTo keep an entry, take its question out of examples.")
	}
}
