package schema

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/usersql"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

// countsNote marks a resource whose exists was applied under the rule that a count of 0 has found nothing. State
// from 0.2.0 lacks it, and there such a count does not show that the effect has gone.
const countsNote = "exists_counts"

// overwrittenNote marks a resource whose object a failed edit may have replaced. State has the edit's id and the text
// from before it, so that both the edit and its revert plan an update.
const overwrittenNote = "overwritten"

const (
	correctCodeAdvice = "Correct create, and apply again. " +
		"In an oracleai_plsql, a failed edit would have left the working code in place."
	foundCodeAdvice = "While exists finds it, create does not run. Correct the stored code by hand, or use " +
		"CREATE OR REPLACE with an exists that asks for status = 'VALID'."
)

type sqlStore struct{}

func (sqlStore) Derive(m sqlModel) sqlModel {
	if tfattr.IsEmpty(m.ID) {
		m.ID = tfattr.Derived(tfattr.TextFingerprint(sqlBatch(m.Create).Tokens()).ValueString(), m.Create)
	}
	return m
}

func (sqlStore) ParseID(_ string, blank sqlModel) (sqlModel, error) {
	return blank, oracle.Advise(errors.New("the database does not keep the SQL that made something"),
		"Apply the resource without destroy: if exists gives a row, nothing is run.")
}

// Read takes the effect to be there unless exists says that it is not. An error would block the plan that corrects
// exists, and "not found" would run create a second time.
func (sqlStore) Read(ctx context.Context, op *lifecycle.Operation, m sqlModel) (sqlModel, bool, error) {
	warn := func(summary, detail string) {
		if op.Phase == lifecycle.Refreshing {
			op.Diagnostics.AddAttributeWarning(path.Root("exists"), summary, detail)
		}
	}
	answer, err := askExists(ctx, op, m)
	switch {
	case isFaultOfExists(ctx, err):
		warn("Cannot tell whether SQL has taken effect", tfdiag.Detail(sqlBatch(m.Create).String(),
			oracle.Advise(err, "Correct exists and apply. Until then, the effect of create is taken to be there.")))
		return m, true, nil
	case answer == usersql.CountsNothing && op.Notes[countsNote] == "":
		warn("SQL may never have run", fmt.Sprintf("%s: exists counts nothing. The release that applied it took any "+
			"count for the effect of create, so create is not run now unless you ask.\n\n"+
			"To run it, apply with -replace for this resource. If its effect is there, correct exists.",
			sqlBatch(m.Create)))
		return m, true, nil
	}
	return m, answer == usersql.Found, err
}

func (sqlStore) Create(ctx context.Context, op *lifecycle.Operation, planned *sqlModel) error {
	op.Notes[countsNote] = "true"
	answer, err := askExists(ctx, op, *planned)
	if err != nil {
		return err
	}
	if answer == usersql.Found {
		return adoptSQL(ctx, op, *planned)
	}
	err = op.Settle(ctx, func(ctx context.Context) error {
		err := runCreate(ctx, op, *planned)
		if oracle.Refused(err) && sqlBatch(planned.Create).MayCommit() {
			// Unless it is saved as tainted, the next apply would take half of the work for all of it.
			if answer, _ := askExists(ctx, op, *planned); answer == usersql.Found {
				return fmt.Errorf("%w: %w", oracle.ErrLeftBehind, err)
			}
		}
		return err
	})
	if err != nil {
		return tfdiag.At("create", err)
	}
	advice := correctCodeAdvice
	if planned.Destroy.IsNull() {
		advice = foundCodeAdvice
	}
	if err := checkCompiled(ctx, op, *planned, advice); err != nil {
		return err
	}
	revalidateUsers(ctx, op, *planned)
	return confirmExists(ctx, op, *planned, "create has run, but exists", existsAdvice)
}

// revalidateUsers compiles the code that was left INVALID when create's object was dropped or replaced.
func revalidateUsers(ctx context.Context, op *lifecycle.Operation, m sqlModel) {
	user := op.DB.ConfiguredUser()
	created := sqlBatch(m.Create).Creation()
	own := ledger.Local(created.Ref, user)
	hadUsers := created.OrReplace || op.Ledger.Has(sqlClaim(m, user), ledger.Replaced, ledger.Removed)
	if hadUsers && !own.Name.IsZero() && own.Owner.IsZero() {
		codeWriter{op, "create"}.revalidateDependents(ctx, []oracle.Name{own.Name})
	}
}

func checkCompiled(ctx context.Context, op *lifecycle.Operation, m sqlModel, advice string) error {
	_, err := oracle.Confirm(ctx, nil, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, sqlBatch(m.Create).CheckCompiled(ctx, op.DB, advice)
	})
	if err != nil {
		return tfdiag.At("create", sentOnce(err))
	}
	return nil
}

// adoptSQL refuses what it would later destroy without having made it.
func adoptSQL(ctx context.Context, op *lifecycle.Operation, planned sqlModel) error {
	if err := checkCompiled(ctx, op, planned, foundCodeAdvice); err != nil {
		return err
	}
	if planned.Destroy.IsNull() {
		op.Diagnostics.AddAttributeWarning(path.Root("exists"), "SQL was not run", fmt.Sprintf(
			"%s was not run, because exists already gives a row. If its effect is not there yet, "+
				"correct exists and apply with -replace for this resource.", sqlBatch(planned.Create)))
		return nil
	}
	return tfdiag.At("exists", oracle.Advise(
		fmt.Errorf("%w: exists gives a row before create has run, so destroy would remove what this did not make",
			oracle.ErrConflict),
		"Correct exists. To take over what is there, apply once without destroy, and then add it. "+
			"A replacement under create_before_destroy meets its own effect: take that setting away for one apply."))
}

// Update runs a create that has changed. It also tries a new exists, since one that finds nothing would make create
// run again.
func (sqlStore) Update(ctx context.Context, op *lifecycle.Operation, current *sqlModel, planned sqlModel) error {
	subject := "the new exists"
	advice := existsAdvice + " If create has to run again, apply with -replace for this resource."
	switch {
	case !sameSQL(current.Create, planned.Create) || !tfattr.Equivalent(current.Triggers, planned.Triggers),
		op.Notes[overwrittenNote] != "":
		if err := runCreateAgain(ctx, op, current, planned); err != nil {
			return err
		}
		revalidateUsers(ctx, op, planned)
		delete(op.Notes, overwrittenNote)
		current.ID, current.Create, current.Triggers = planned.ID, planned.Create, planned.Triggers
		subject, advice = "create has run, but exists", existsAdvice
	case sameSQL(current.Exists, planned.Exists):
		return nil
	}
	if err := confirmExists(ctx, op, planned, subject, advice); err != nil {
		return err
	}
	op.Notes[countsNote] = "true"
	return nil
}

func runCreateAgain(ctx context.Context, op *lifecycle.Operation, current *sqlModel, planned sqlModel) error {
	before, err := askExists(ctx, op, planned)
	if err != nil {
		return err
	}
	if remedy := whyNotRunAgain(*current, planned); before == usersql.Found && remedy != "" {
		return tfdiag.At("create",
			oracle.Advise(errors.New("create was not run again, because exists already gives a row"), remedy))
	}
	run := func(ctx context.Context) error { return runCreate(ctx, op, planned) }
	if before == usersql.Found {
		err = run(ctx) // exists could not show whether a call that got no answer has landed
	} else {
		err = oracle.Settle(ctx, run, func(ctx context.Context) (bool, error) {
			answer, err := askExists(ctx, op, planned)
			return answer == usersql.Found, err
		})
	}
	if (err == nil || errors.Is(err, oracle.ErrOutcomeUnknown)) && overwrites(*current, planned) {
		op.Notes[overwrittenNote], current.ID = "true", planned.ID
	}
	if err != nil {
		return tfdiag.At("create", sentOnce(err))
	}
	return checkCompiled(ctx, op, planned, correctCodeAdvice)
}

// overwrites reports whether the planned create replaces the object of the prior one.
func overwrites(prior, planned sqlModel) bool {
	before, after := sqlBatch(prior.Create).Creation(), sqlBatch(planned.Create).Creation()
	return after.OrReplace && after.Type == before.Type && after.Ref.Name == before.Ref.Name
}

func (sqlStore) Drop(ctx context.Context, op *lifecycle.Operation, state sqlModel) (lifecycle.DropOutcome, error) {
	answer, err := askExists(ctx, op, state)
	switch {
	case isFaultOfExists(ctx, err):
		return lifecycle.DropConfirmed, sentOnce(runDestroy(ctx, op, state, func(*oracle.Session) error { return nil }))
	case answer != usersql.Found:
		return lifecycle.DropConfirmed, err
	}
	if err := runDestroy(ctx, op, state, expectInTransaction(ctx, state, false)); err != nil {
		return lifecycle.DropConfirmed, err
	}
	return lifecycle.DropConfirmed, lifecycle.ConfirmGone(ctx, func(ctx context.Context) (bool, error) {
		answer, err := askExists(ctx, op, state)
		return answer != usersql.Found, err
	})
}

func runCreate(ctx context.Context, op *lifecycle.Operation, m sqlModel) error {
	create, err := usersql.ParseBatch(m.Create.ValueString())
	if err != nil {
		return err
	}
	return create.Run(ctx, op.DB, expectInTransaction(ctx, m, true))
}

func runDestroy(ctx context.Context, op *lifecycle.Operation, m sqlModel, check func(*oracle.Session) error) error {
	const advice = "The destroy that runs is the one in state. With the resource in the configuration, correct or " +
		"remove only its destroy and apply. Then make this change again. A tainted resource needs untaint first."
	destroy, err := usersql.ParseBatch(m.Destroy.ValueString())
	if err != nil {
		return oracle.Advise(fmt.Errorf("destroy was not run: %w", err), advice)
	}
	err = destroy.Run(ctx, op.DB, check)
	if oracle.Refused(err) && oracle.Advice(err) == "" {
		return oracle.Advise(fmt.Errorf("destroy failed: %w", err), advice)
	}
	if err != nil {
		return err
	}
	return destroy.CheckCompiled(ctx, op.DB, "destroy has run. Correct the stored code by hand.")
}

// sentOnce keeps the engine from repeating a call that got no answer.
func sentOnce(err error) error {
	if !errors.Is(err, oracle.ErrOutcomeUnknown) {
		return err
	}
	return oracle.Advise(fmt.Errorf("%w: %w", oracle.ErrLeftBehind, err),
		"The SQL may have run, and was not repeated. Look for its effect before you apply again.")
}
