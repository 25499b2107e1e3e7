package selectai_test

import (
	"strings"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

// No source says whether access goes with its role, and the sandbox keeps it. A revoke by hand stands for the loss.
func TestSharing_IsGivenAgainToARoleThatIsCreatedAnew(t *testing.T) {
	const role = `resource "oracleai_role" "readers" { name = "readers" }` + "\n"
	db := acctest.Sandbox(t, sandbox.Options{})
	admin := db.As("ADMIN")
	core := admin.Core()
	config := role + inProfile(fixture.ProfileBlock, `shared_with = [oracleai_role.readers.name]`)
	core.Converge(config)
	revoke := func() { admin.Do("BEGIN DBMS_CLOUD_AI.REVOKE_PROFILE_ACCESS('ACC_LLM', 'READERS'); END;") }
	revoke() // fails unless the role has access

	core.Replace = []string{"oracleai_role.readers"}
	core.Apply(config).Succeeds()
	core.Replace = nil
	revoke()

	core.Replace, core.SkipsRefresh = []string{"oracleai_role.readers"}, true
	core.Apply(config).Succeeds()
	core.Replace, core.SkipsRefresh = nil, false
	revoke()

	core.Plan(inProfile(fixture.ProfileBlock, `shared_with = ["readers"]`)).Fails("READERS is still needed")
	core.Converge(fixture.ProfileBlock).Does("delete oracleai_role.readers", "update oracleai_profile.llm")
}

// Only a real CLI plans the role before it refreshes the profile. APP cannot read a role's id.
func TestSharing_ThatAStoppedApplyOwesToANewRoleIsGivenByTheNext(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	admin := db.As("ADMIN")
	admin.Do("GRANT CREATE ROLE TO app")
	w := db.Workspace()
	w.Write("main.tf", `variable "gate" { default = "open" }
		resource "oracleai_sql" "readers" {
		  create  = "CREATE ROLE readers"
		  destroy = "DROP ROLE readers"
		  exists  = "SELECT 1 FROM user_role_privs WHERE granted_role = 'READERS'"
		}
		resource "terraform_data" "gate" {
		  input      = var.gate
		  depends_on = [oracleai_sql.readers]
		  lifecycle {
		    postcondition {
		      condition     = self.output == "open"
		      error_message = "The gate is shut."
		    }
		  }
		}
		`+inProfile(fixture.ProfileBlock, "shared_with = [\"readers\"]\ndepends_on = [terraform_data.gate]"))
	w.Init()
	w.Must("apply", "-auto-approve")
	db.Events() // forgets the statements so far
	stop := func(arguments ...string) {
		t.Helper()
		output, _ := w.Run(append([]string{"apply", "-auto-approve", "-var", "gate=shut"}, arguments...)...)
		if !strings.Contains(output, "readers: Creation complete") || len(db.Statements("GRANT_PROFILE_ACCESS")) > 0 {
			t.Fatalf("the apply should have stopped between the role and the profile: %s", output)
		}
	}
	sharesOnce := func(arguments ...string) {
		t.Helper()
		w.Must(append([]string{"apply", "-auto-approve"}, arguments...)...)
		if shares := db.Statements("GRANT_PROFILE_ACCESS"); len(shares) != 1 {
			t.Errorf("the apply should share the profile once: %s", shares)
		}
		w.Must("plan", "-detailed-exitcode")
	}

	admin.Do("DROP ROLE readers")
	stop()
	sharesOnce()

	stop("-replace=oracleai_sql.readers")
	sharesOnce()

	admin.Do("DROP ROLE readers")
	w.Must("apply", "-auto-approve", "-refresh-only")
	sharesOnce("-refresh=false")
}

func TestSharing_WithAReplacedRoleLeavesANamesakeAlone(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	admin := db.As("ADMIN")
	core := admin.Core()
	config := `resource "oracleai_role" "readers" { name = "readers" }` + "\n" +
		inProfile(fixture.ProfileBlock, `shared_with = [oracleai_role.readers.name]`)
	core.Converge(config)
	admin.Do("DBMS_CLOUD_AI.DROP_PROFILE('ACC_LLM')",
		`DBMS_CLOUD_AI.CREATE_PROFILE('ACC_LLM', '{"provider": "oci", "credential_name": "ACC_MODEL_CREDENTIAL"}')`)
	db.Events() // forgets the statements so far

	core.Replace, core.SkipsRefresh = []string{"oracleai_role.readers"}, true
	core.Apply(config).Fails("dropped and created again after the plan")
	if shares := db.Statements("GRANT_PROFILE_ACCESS"); len(shares) > 0 {
		t.Errorf("another's profile was shared: %s", shares)
	}
}

func TestSharing_FollowsAGranteeThatOthersCreateAnew(t *testing.T) {
	// ALL_USERS shows a user's id to anyone, while a role's takes DBA_ROLES.
	for login, grantee := range map[string]string{"APP": "USER readers", "ADMIN": "ROLE readers"} {
		t.Run(grantee, func(t *testing.T) {
			db := acctest.Sandbox(t, sandbox.Options{})
			admin, core := db.As("ADMIN"), db.As(login).Core()
			createAnew := func() {
				admin.Do("DROP "+grantee, "CREATE "+grantee)
				db.Events() // forgets the statements so far
			}
			sentOnce := func(call string) {
				t.Helper()
				if calls := db.Statements(call + "(profile_name => :name"); len(calls) != 1 {
					t.Errorf("%s should be sent once: %s", call, calls)
				}
			}
			shared := inProfile(fixture.ProfileBlock, `shared_with = ["readers", "public"]`)
			unshared := inProfile(fixture.ProfileBlock, `shared_with = ["public"]`)
			admin.Do("CREATE " + grantee)
			core.Apply(shared).Succeeds()

			createAnew()
			core.Converge(shared).Does("update oracleai_profile.llm").Warns("READERS", "was dropped")
			sentOnce("GRANT_PROFILE_ACCESS")

			// The database may have kept the access by name.
			createAnew()
			core.Converge(unshared).Quiet()
			sentOnce("REVOKE_PROFILE_ACCESS")

			createAnew()
			core.Converge(shared)
			sentOnce("GRANT_PROFILE_ACCESS")

			admin.Do("DROP " + grantee)
			core.Apply(shared).Fails("changing the access of READERS")
			core.Converge(unshared)
		})
	}
}

func TestSharing_FollowsANewRoleThatThePlanDoesNotSee(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	admin := db.As("ADMIN")
	w := admin.Workspace()
	w.Write("main.tf", `variable "edition" { default = 1 }
		resource "terraform_data" "settings" { input = { role = "readers", edition = var.edition } }
		resource "oracleai_role" "readers" { name = terraform_data.settings.output.role }
		`+inProfile(fixture.ProfileBlock, "shared_with = [oracleai_role.readers.name]"))
	w.Init()
	w.Must("apply", "-auto-approve")
	db.Events() // forgets the statements so far
	sharesOnce := func(edition string, arguments ...string) {
		t.Helper()
		w.Must(append([]string{"apply", "-auto-approve", "-var", edition}, arguments...)...)
		if shares := db.Statements("GRANT_PROFILE_ACCESS"); len(shares) != 1 {
			t.Errorf("%s should share the profile once: %s", edition, shares)
		}
		w.Must("plan", "-detailed-exitcode", "-var", edition)
	}

	// Each new edition hides the role's name from the plan.
	admin.Do("DROP ROLE readers")
	sharesOnce("edition=2")

	w.Must("taint", "oracleai_role.readers")
	sharesOnce("edition=3")

	sharesOnce("edition=4", "-replace=oracleai_role.readers")

	w.Must("apply", "-auto-approve", "-var", "edition=4",
		"-target=oracleai_role.readers", "-replace=oracleai_role.readers")
	sharesOnce("edition=4")
}

func TestSharing_DoesNotTakeARoleThatItCannotSeeForDropped(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	admin, core := db.As("ADMIN"), db.As("APP").Core()
	shared := inProfile(fixture.ProfileBlock, `shared_with = ["readers"]`)
	admin.Do("CREATE ROLE readers")
	core.Converge(shared)
	for _, change := range []string{"GRANT SELECT ANY DICTIONARY TO app", "REVOKE SELECT ANY DICTIONARY FROM app"} {
		admin.Do(change)
		core.Converge(shared).Does().Quiet()
	}

	admin.Do("DROP ROLE readers", "CREATE ROLE readers", "GRANT SELECT ANY DICTIONARY TO app")
	core.Converge(shared).Does("update oracleai_profile.llm").Warns("READERS", "was dropped")
}

func TestSharing_FollowsAGranteeThatWasMissingWhenItsIDWasFirstRead(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	admin, core := db.As("ADMIN"), db.As("APP").Core()
	shared := inProfile(fixture.ProfileBlock, `shared_with = ["readers"]`)
	admin.Do("CREATE ROLE readers")
	core.Converge(shared)

	admin.Do("DROP ROLE readers", "GRANT SELECT ANY DICTIONARY TO app")
	core.Converge(shared).Does()
	admin.Do("CREATE ROLE readers")
	core.Converge(shared).Does("update oracleai_profile.llm").Warns("READERS", "was dropped")
}
