package selectai_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
	"terraform-provider-oracleai/internal/testkit/acctest/relay"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

// approve stores positive feedback, which the sandbox takes only as a row.
func approve(db *acctest.Database, question, sql string) {
	db.Do(`INSERT INTO acc_llm_feedback_vecindex$vectab (content, attributes) VALUES ('` + question +
		`', '{"sql_text": "select ai showsql ` + question + `", "feedback_type": "positive", "response": "` + sql + `"}')`)
}

func inProfile(config, arguments string) string {
	return strings.Replace(config, "ai_provider", arguments+"\nai_provider", 1)
}

func TestFeedback_PlanShowsEveryEntryOfOthersThatItReplaces(t *testing.T) {
	withProfile(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
		config := taught(example("A?", queryOne), example("B?", queryOne))
		core.Converge(config)
		approve(db, "A?", queryOne)
		approve(db, "B?", queryOne)
		core.Plan(config).Does().Quiet()
		db.Do(giveFeedback("A?", queryTwo))
		plan := core.Plan(config).Warns(`negative feedback on "select ai showsql A?", with the SQL "`+queryTwo,
			`positive feedback on "select ai showsql A?"`)
		if shown := strings.Join(plan.Warnings, ""); strings.Contains(shown, "B?") {
			t.Errorf("the plan names an entry that stays: %s", shown)
		}
		core.Converge(config)
		wantFeedback(t, db, "A? "+queryOne, "B? "+queryOne, "B? "+queryOne)
		core.Converge(taught(example("A?", queryTwo), example("B?", queryOne))).Quiet()
		core.Plan(taught(example("A?", queryTwo), example("B?", queryTwo))).
			Warns(`positive feedback on "select ai showsql B?"`)
	})
}

func TestFeedback_SavedPlanReplacesOnlyWhatItHasShown(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	w := db.Workspace()
	w.Write("main.tf", taught(example("A?", queryOne)))
	w.Init()
	w.Must("apply", "-auto-approve")
	db.Do(giveFeedback("A?", "SELECT 3 FROM dual"))
	w.Must("plan", "-out=saved")
	db.Do(giveFeedback("A?", queryTwo))
	if output, status := w.Run("apply", "saved"); status == 0 || !strings.Contains(output, "since the plan") {
		t.Errorf("the apply ended with %d: %s", status, output)
	}
	wantFeedback(t, db, "A? "+queryTwo)
	w.Must("apply", "-auto-approve")
	wantFeedback(t, db, "A? "+queryOne)
}

func TestFeedback_TwoResourcesCannotSetOneQuestion(t *testing.T) {
	other := strings.Replace(feedbackBlock(example("A?", queryOne)), `"it"`, `"other"`, 1)
	acctest.Sandbox(t, sandbox.Options{}).Core().Plan(taught(example("A?", queryOne)) + other).Fails("Two resources set")
}

func TestFeedback_OutlastsTheSwapOfItsProfile(t *testing.T) {
	withProfile(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
		config := taught(example("A?", queryOne))
		core.Converge(config)
		db.Do(strings.Replace(giveFeedback("Theirs?", queryTwo), "showsql", "runsql", 1))
		core.Converge(inProfile(config, described)).Does("update oracleai_profile.llm", feedbackUpdate)
		wantFeedback(t, db, "A? "+queryOne, "Theirs? "+queryTwo)
		core.Plan(strings.Replace(feedbackBlock(example("A?", queryOne)), "oracleai_profile.llm.name", `"acc_llm"`, 1)).
			Fails("feedback of profile")
		core.Apply(inProfile(fixture.ProfileBlock, described)).Quiet()
		wantFeedback(t, db, "Theirs? "+queryTwo)
	})
}

func TestFeedback_OutlastsASwapThatIsRefused(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	core := db.Core()
	core.Converge(fixture.ProfileBlock)
	db.Do(giveFeedback("Theirs?", queryTwo))
	core.Apply(inProfile(fixture.ProfileBlock, described+mistyped)).Fails("has its old definition")
	wantFeedback(t, db, "Theirs? "+queryTwo)
}

func TestFeedback_SwapThatLosesAnEntryFailsAndNamesOnlyThat(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	network := db.Relay()
	core := db.Core()
	core.Converge(fixture.ProfileBlock)
	db.Do(giveFeedback("Theirs?", queryTwo),
		`INSERT INTO acc_llm_feedback_vecindex$vectab (content, attributes) VALUES ('Refused?',
		'{"sql_text": "select ai Refused?", "feedback_type": "negative", "response": "x",
		"feedback_content": "sandbox_unreachable"}')`)
	network.Spoil(relay.First("Theirs?", relay.LoseRequest))
	result := core.Apply(inProfile(fixture.ProfileBlock, described)).Fails("has lost", "Refused?", "ORA-20404")
	if shown := strings.Join(result.Errors, ""); strings.Contains(shown, "Theirs?") {
		t.Errorf("the error names an entry that is back: %s", shown)
	}
	wantFeedback(t, db, "Theirs? "+queryTwo)
}

func TestFeedback_ThatASwapCouldNotRestoreFailsThePlan(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	core := db.Core()
	embedding := inProfile(fixture.ProfileBlock, `embedding_model = "small"`)
	core.Converge(embedding)
	db.Do(giveFeedback("Theirs?", queryTwo))
	core.Plan(inProfile(embedding, described)).Does("update oracleai_profile.llm")
	core.Plan(fixture.ProfileBlock).Fails("would lose feedback", "Theirs?")
	approve(db, "Liked?", queryTwo)
	core.Plan(inProfile(embedding, described)).Fails("would lose feedback", "Liked?")
	core.Plan(inProfile(embedding, "description = unknown")).Does("update oracleai_profile.llm")
	core.Plan(strings.Replace(embedding, "acc_llm", "acc_new", 1)).
		Does("replace oracleai_profile.llm").Warns("may be lost")
}

func TestFeedback_ThatComesJustBeforeASwapStopsIt(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	network := db.Relay()
	core := db.Core()
	core.Converge(fixture.ProfileBlock)
	db.Do(giveFeedback("Theirs?", queryTwo))
	looks := 0
	network.Spoil(func(_ int, request []byte) relay.Fault {
		if bytes.Contains(request, []byte("_VECINDEX$VECTAB\"")) {
			if looks++; looks == 3 { // the plan and its repeat at apply have each looked once
				approve(db, "Liked?", queryTwo)
			}
		}
		return relay.None
	})
	core.Apply(inProfile(fixture.ProfileBlock, described)).Fails("has feedback", "Nothing was changed")
	wantFeedback(t, db, "Liked? "+queryTwo, "Theirs? "+queryTwo)
}

func TestFeedback_OutlastsTheReplacementOfItsProfile(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	w := db.Workspace()
	w.Write("main.tf", taught(example("Managed?", queryOne)))
	w.Init()
	w.Must("apply", "-auto-approve")
	db.Do(giveFeedback("Theirs?", queryTwo))
	approve(db, "Liked?", queryTwo)
	output := w.Must("apply", "-auto-approve", "-replace=oracleai_profile.llm")
	copied, lost, _ := strings.Cut(output, "has lost feedback")
	if !strings.Contains(copied, "Theirs?") || !strings.Contains(lost, "Liked?") || strings.Contains(lost, "Theirs?") {
		t.Errorf("the apply should print all entries, and name only the positive one as lost: %s", output)
	}
	wantFeedback(t, db, "Managed? "+queryOne, "Theirs? "+queryTwo)
}

func TestFeedback_IsNoDependentOfItsProfile(t *testing.T) {
	withProfile(t, func(t *testing.T, db *acctest.Database, core *acctest.Core) {
		core.Converge(fixture.ProfileBlock)
		db.Do(giveFeedback("Theirs?", queryTwo))
		if shown := strings.Join(core.Apply("").Warns("Theirs?").Warnings, ""); strings.Contains(shown, "named by") {
			t.Error(shown)
		}
	})
}

// Only the quirky dialect keeps two entries for a question.
func TestFeedback_EntriesThatDisagreeAreDriftUntilTheyAreReplaced(t *testing.T) {
	for _, sql := range []string{queryOne, queryTwo} {
		for refreshes := range 2 {
			t.Run(fmt.Sprint(sql, " after ", refreshes), func(t *testing.T) {
				db := acctest.Sandbox(t, sandbox.Options{Dialect: sandbox.Quirky})
				core := db.Core()
				core.Converge(taught(example("A?", queryOne)))
				db.Do(giveFeedback("A?", queryTwo))
				for range refreshes { // an apply that fails saves its refresh
					core.Apply(taught(example("A?", "SELECT n FROM missing"))).Fails("ORA-00942")
				}
				core.Converge(taught(example("A?", sql))).Does(feedbackUpdate)
				wantFeedback(t, db, "A? "+sql)
			})
		}
	}
}

func TestFeedback_ReplacementThatWouldMeetAnotherEntryIsRefusedBeforeItsDrop(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{Dialect: sandbox.Quirky})
	core := db.Core()
	config := taught(example("A?", queryOne))
	core.Converge(config)
	core.Replace = []string{strings.TrimPrefix(feedbackUpdate, "update ")}
	core.Apply(config).Succeeds()

	db.Do(giveFeedback("A?", queryTwo))
	core.Apply(config).Fails("cannot be replaced", "A?", "Apply without -replace")
	core.Replace = nil
	core.Converge(config).Does(feedbackUpdate)
}
