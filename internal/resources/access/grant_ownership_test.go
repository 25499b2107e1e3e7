package access_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAccess_WhatAnotherResourceHoldsStays(t *testing.T) {
	admin := administrator(t)
	admin.Do("CREATE TABLE ledger (amount NUMBER)")
	principal := func(label string) string {
		return fmt.Sprintf("resource \"oracleai_resource_principal\" %q {\nusername = \"guest\"\n}\n", label)
	}
	kept := grantBlock("table", "guest", "ledger", `["select"]`) +
		grantBlock("cloud", "guest", "dbms_cloud_ai", `["execute"]`) +
		grantBlock("system", "guest", "", `["create view"]`) +
		aclBlock("host", "api.example.com", `["http"]`, "lower_port = 443") + principal("kept")
	w := admin.Workspace()
	w.Write("main.tf", kept+principal("removed")+
		grantBlock("overlaps", `"GUEST"`, "Admin.Ledger", `["SELECT", "insert"]`)+
		grantBlock("same", "guest", "public.dbms_cloud_ai", `["execute"]`)+
		grantBlock("overlaps_system", "guest", "", `["Create  View", "create table"]`)+
		grantBlock("gives", "guest", "", `["create job", "create type"]`)+
		grantBlock("takes", "guest", "", `["create role"]`)+
		aclBlock("overlaps", "API.example.com", `["HTTP", "connect"]`, "lower_port = 443", "upper_port = 443"))
	w.Init()
	w.Must("apply", "-auto-approve")

	w.Write("main.tf", kept+grantBlock("gives", "guest", "", `["create job"]`)+
		grantBlock("takes", "guest", "", `["create role", "CREATE TYPE"]`))
	output := w.Must("apply", "-auto-approve", "-parallelism=20")

	if !strings.Contains(output, "Access passes to another resource") {
		t.Errorf("no warning in: %s", output)
	}
	guestHolds(t, admin, "SELECT ON LEDGER", "EXECUTE ON DBMS_CLOUD_AI", "CREATE VIEW", "CREATE JOB",
		"CREATE ROLE", "CREATE TYPE", "EXECUTE ON OCI$RESOURCE_PRINCIPAL")
	hostEntriesAre(t, admin, "GUEST HTTP api.example.com:443-443")
	w.Must("destroy", "-auto-approve")
	guestHolds(t, admin, "CREATE TYPE") // which has passed from one list to another, and so counts as adopted
	hostEntriesAre(t, admin)
}

func TestGrant_ToOneselfWarnsOfWhatIsNotHeld(t *testing.T) {
	admin := administrator(t)
	admin.As("APP").Do("CREATE TABLE ledger (amount NUMBER)", "GRANT INSERT ON ledger TO guest")
	admin.Do("CREATE ROLE readers", "GRANT SELECT ON app.ledger TO readers")
	const alias = "administrator's provider alias"
	for config, lacking := range map[string]string{
		grantBlock("a", "guest", "", `["dba", "create session"]`):      "GUEST does not hold DBA.",
		grantBlock("a", "guest", "nothing", `["execute"]`):             "does not hold EXECUTE on NOTHING",
		grantBlock("a", "guest", "dbms_cloud", `["execute"]`):          "does not hold EXECUTE on DBMS_CLOUD",
		grantBlock("a", "guest", "app.ledger", `["select", "insert"]`): "does not hold SELECT on APP.LEDGER",
	} {
		core := admin.As("GUEST").Core()
		core.Apply(config).Warns(lacking, alias)
		core.Plan(config).Warns(lacking, alias).Does()
	}

	admin.Do("GRANT readers, dwrole TO guest")
	core := admin.As("GUEST").Core()
	table := grantBlock("table", "guest", "app.ledger", `["select", "insert"]`)
	core.Converge(table + grantBlock("a", "guest", "", `["readers", "create table"]`)).Quiet()
	core.Apply(table+grantBlock("a", "guest", "", `["readers", "create job"]`)).Warns("not hold CREATE JOB.", alias)
}

func TestGrant_ReplacedWithAnUnknownNameStaysOwned(t *testing.T) {
	admin := administrator(t)
	core := admin.Core()
	core.Converge(grantBlock("a", "guest", "", `["create view"]`))

	core.Late, core.Replace = map[string]string{"local.grantee": "guest"}, []string{"oracleai_grant.a"}
	core.Apply(`resource "oracleai_grant" "a" {
		grantee    = local.grantee
		privileges = ["create view"]
	}`).Does("replace oracleai_grant.a")
	guestHolds(t, admin, "CREATE VIEW")

	core.Apply("").Quiet()
	guestHolds(t, admin)
}

func TestGrant_ThatIsWrittenAgainAfterAnothersDestroyStaysOwned(t *testing.T) {
	admin := administrator(t)
	core := admin.Core()
	kept := grantBlock("kept", "guest", "", `["create view"]`)
	core.Converge(kept + grantBlock("removed", "guest", "", `["create view"]`))
	core.Converge(kept).Does("delete oracleai_grant.removed", "update oracleai_grant.kept")
	guestHolds(t, admin, "CREATE VIEW")
	core.Apply("").Quiet()
	guestHolds(t, admin)
}

func TestGrant_MovesBetweenASynonymAndItsObjectInEitherOrder(t *testing.T) {
	admin := administrator(t)
	admin.Do("CREATE TABLE ledger (amount NUMBER)", "CREATE SYNONYM books FOR ledger")
	for _, names := range [][2]string{{"ledger", "books"}, {"books", "ledger"}} {
		for _, destroysLast := range []bool{false, true} {
			core := admin.Core()
			core.DestroysLast = destroysLast
			core.Converge(grantBlock("first", "guest", names[0], `["select"]`))
			core.Apply(grantBlock("second", "guest", names[1], `["select"]`)).Succeeds()
			guestHolds(t, admin, "SELECT ON LEDGER")
			admin.Do("REVOKE SELECT ON ledger FROM guest")
		}
	}
}

func TestGrant_WhoseReplacementStopsHalfwayKeepsItsAccess(t *testing.T) {
	admin := administrator(t)
	core := admin.Core()
	config := grantBlock("a", "guest", "", `["create view"]`)
	core.Converge(config)

	core.Replace = []string{"oracleai_grant.a"}
	core.Apply(grantBlock("a", "guest", "", `["create view", "no_such_role"]`)).Fails("NO_SUCH_ROLE")
	guestHolds(t, admin, "CREATE VIEW")

	core.Replace = nil
	core.Apply(config).Warns("This resource has adopted")
}

func TestGrant_ReplacedUnderAnotherSpellingStaysOwned(t *testing.T) {
	admin := administrator(t)
	admin.Do("CREATE TABLE ledger (amount NUMBER)")
	core := admin.Core()
	core.Converge(grantBlock("a", "guest", "ledger", `["select"]`))

	core.Replace = []string{"oracleai_grant.a"}
	core.Apply(grantBlock("a", "guest", "admin.ledger", `["select"]`)).Does("replace oracleai_grant.a")
	guestHolds(t, admin, "SELECT ON LEDGER")

	core.Apply("").Quiet()
	guestHolds(t, admin)
}
