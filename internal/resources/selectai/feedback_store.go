package selectai

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"golang.org/x/text/unicode/norm"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
)

type feedbackStore struct{}

func (feedbackStore) Derive(model feedbackModel) feedbackModel {
	model.ID = tfattr.Derived(model.profile(), model.ProfileName)
	return model
}

func (feedbackStore) ParseID(id string, blank feedbackModel) (feedbackModel, error) {
	blank.ProfileName = tfattr.Upper.Value(id)
	return blank, selectai.Profile.CheckName(id)
}

// Read returns a lost example with "" for its SQL, so that state goes on saying that it is owned.
func (feedbackStore) Read(
	ctx context.Context, op *lifecycle.Operation, known feedbackModel,
) (feedbackModel, bool, error) {
	if _, found, err := op.Objects.Get(ctx, selectai.Profile, known.profile()); !found {
		return known, false, err
	}
	entries, err := op.Objects.Feedback(ctx, known.profile())
	if err != nil {
		return known, false, err
	}
	if op.Phase == lifecycle.Importing {
		known.Examples = importExamples(op, known.profile(), entries)
		writtenExamples(op.Notes).add(known.examples())
		noteSeen(op.Notes, known, entries)
		return known, true, nil
	}
	expected, stored := known.examples(), writtenExamples(op.Notes).forState(entries)
	if op.Phase == lifecycle.Refreshing {
		warnOfContradictions(op, known.profile(), expected.Contradicted(entries))
		noteSeen(op.Notes, known, entries)
	}
	elements := known.Examples.Elements()
	for question := range elements {
		if stored[question] != expected[question] {
			elements[question] = exampleValue(stored[question])
		}
	}
	known.Examples = types.MapValueMust(exampleType, elements)
	return known, true, nil
}

func warnOfContradictions(op *lifecycle.Operation, profile string, questions []string) {
	if len(questions) > 0 {
		op.Diagnostics.AddWarning("Other feedback contradicts examples of the profile "+profile,
			"Others have given other SQL for these questions, under another action or spelling, so the model may be "+
				"shown both. Delete their entry with DBMS_CLOUD_AI.FEEDBACK:\n\n"+
				listQuestions(questions))
	}
}

// importExamples takes the entries that a configuration can state, and warns of the others.
func importExamples(op *lifecycle.Operation, profile string, entries []selectai.FeedbackEntry) types.Map {
	elements := map[string]attr.Value{}
	seen := map[string]bool{}
	var left []string
	for _, entry := range entries {
		question, ok := entry.Question()
		value := exampleValue(entry.Example)
		// Terraform would change a key that is not in Unicode's composed form.
		if ok && entry.Negative && !seen[selectai.FoldQuestion(question)] && norm.NFC.IsNormalString(question) &&
			errors.Join(selectai.CheckQuestion(question), checkExample(value)) == nil {
			elements[question] = value
			seen[selectai.FoldQuestion(question)] = true
		} else {
			left = append(left, entry.Prompt)
		}
	}
	if len(left) > 0 {
		op.Diagnostics.AddWarning("Some feedback of the profile "+profile+" is not imported",
			"An example is negative feedback on \"select ai showsql\" and a question, with one plain query. "+
				"The other entries stay in the database:\n\n"+listQuestions(left))
	}
	return types.MapValueMust(exampleType, elements)
}

func listQuestions(questions []string) string {
	const shown = 20
	return wording.Indent(wording.Lines(wording.Texts(questions, strconv.Quote), shown))
}

// listEntries shows all of them in full, since that may be the only copy.
func listEntries(entries []selectai.FeedbackEntry) string {
	return wording.Indent(strings.Join(wording.Texts(entries, selectai.FeedbackEntry.String), "\n"))
}

func (s feedbackStore) Create(ctx context.Context, op *lifecycle.Operation, planned *feedbackModel) error {
	if _, found, err := op.Objects.Get(ctx, selectai.Profile, planned.profile()); err != nil {
		return err
	} else if !found {
		return oracle.Advise(fmt.Errorf("this schema has no profile %s", planned.profile()),
			"If this apply creates it, refer to the name of its resource.")
	}
	return op.Settle(ctx, func(ctx context.Context) error {
		sent := false
		err := writeExamples(ctx, op, planned.profile(), nil, planned.examples(), func() { sent = true })
		if err != nil && sent && !errors.Is(err, oracle.ErrOutcomeUnknown) && s.mayHaveAdded(ctx, op, *planned, err) {
			return fmt.Errorf("%w\n\nAs each example commits by itself, %w", err, oracle.ErrLeftBehind)
		}
		return err
	})
}

// mayHaveAdded reports whether a create that has failed must stay in state.
func (s feedbackStore) mayHaveAdded(
	ctx context.Context, op *lifecycle.Operation, planned feedbackModel, failure error,
) bool {
	ctx, cancel := oracle.CleanupContext(ctx, failure)
	defer cancel()
	stored, found, err := s.Read(ctx, op, planned)
	return err != nil || found && len(ownedQuestions(op, stored, nil)) > 0
}

func (feedbackStore) Update(
	ctx context.Context, op *lifecycle.Operation, current *feedbackModel, planned feedbackModel,
) error {
	wanted := planned.examples()
	return writeExamples(ctx, op, planned.profile(), ownedQuestions(op, *current, wanted), wanted, func() {
		// State names the new questions from here on. After a failure, the next apply would otherwise adopt them.
		elements := current.Examples.Elements()
		for question := range wanted {
			if elements[question] == nil {
				elements[question] = exampleValue(selectai.Example{})
			}
		}
		current.Examples = types.MapValueMust(exampleType, elements)
	})
}

func (feedbackStore) Drop(
	ctx context.Context, op *lifecycle.Operation, state feedbackModel,
) (lifecycle.DropOutcome, error) {
	if _, found, err := op.Objects.Get(ctx, selectai.Profile, state.profile()); !found {
		return lifecycle.DropConfirmed, err
	}
	return lifecycle.DropConfirmed, writeExamples(ctx, op, state.profile(), ownedQuestions(op, state, nil), nil, func() {})
}

// ownedQuestions returns the questions in state whose entries a write may change or delete.
func ownedQuestions(op *lifecycle.Operation, state feedbackModel, wanted selectai.Examples) map[string]bool {
	owned := map[string]bool{}
	for question := range state.examples() {
		if _, stays := wanted[question]; stays || op.MayRemove(state.claim(question)) {
			owned[question] = true
		}
	}
	return owned
}

// lockFeedback is needed because the first feedback creates an index, which two sessions must not do at once.
func lockFeedback(ctx context.Context, op *lifecycle.Operation, profile string) (unlock func(), err error) {
	return op.Ledger.Lock(ctx, []ledger.Claim{ledger.Named("feedback of profile " + profile)})
}

// writeExamples reads first, and sends only what differs. It calls begin once it has found nothing in the way.
func writeExamples(
	ctx context.Context, op *lifecycle.Operation,
	profile string, owned map[string]bool, wanted selectai.Examples, begin func(),
) error {
	unlock, err := lockFeedback(ctx, op, profile)
	if err != nil {
		return err
	}
	defer unlock()
	stored, err := op.Objects.Feedback(ctx, profile)
	if err != nil {
		return err
	}
	written := writtenExamples(op.Notes)
	edit, err := selectai.PlanFeedback(profile, stored, owned, wanted, written.has)
	if err != nil {
		return err
	}
	unseen := slices.DeleteFunc(written.displacedOfOthers(wanted, stored), seenEntries(op.Notes).has)
	if len(unseen) > 0 {
		return oracle.Advise(
			fmt.Errorf("this would replace feedback that others have given since the plan:\n\n%s", listEntries(unseen)),
			"Nothing was changed. Plan again, with a refresh.")
	}
	begin()
	// A write that fails can leave either version of an example.
	written.add(wanted)
	if err := op.Objects.WriteFeedback(ctx, edit); err != nil {
		return err
	}
	if len(edit.Left) > 0 {
		op.Diagnostics.AddWarning("Some examples stay in the profile "+profile,
			"Others have given feedback on these questions too, which a delete "+
				"might take with it:\n\n"+listQuestions(edit.Left))
	}
	deleted := maps.Clone(owned)
	maps.DeleteFunc(deleted, func(question string, _ bool) bool {
		return wanted[question].SQL != "" || slices.Contains(edit.Left, question)
	})
	if err := confirmDeleted(ctx, op, profile, deleted); err != nil {
		return err
	}
	clear(written)
	written.add(wanted)
	return nil
}

// confirmDeleted reads back the questions that state no longer names, which the engine cannot.
func confirmDeleted(ctx context.Context, op *lifecycle.Operation, profile string, deleted map[string]bool) error {
	if len(deleted) == 0 {
		return nil
	}
	return lifecycle.ConfirmGone(ctx, func(ctx context.Context) (bool, error) {
		entries, err := op.Objects.Feedback(ctx, profile)
		return !slices.ContainsFunc(entries, func(entry selectai.FeedbackEntry) bool {
			question, ok := entry.Question()
			return ok && deleted[question]
		}), err
	})
}
