package provider_test

import (
	"strings"
	"testing"

	"terraform-provider-oracleai/internal/testkit/acctest"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

// A hand edit of each part of examples/complete, by the address that must show it.
var (
	administratorsEdits = map[string]string{
		"oracleai_user.shop":                    "ALTER USER shop QUOTA 5M ON data",
		"oracleai_grant.schema":                 "REVOKE CREATE SEQUENCE FROM shop",
		`oracleai_grant.packages["DBMS_CLOUD"]`: "REVOKE EXECUTE ON dbms_cloud FROM shop",
		"oracleai_resource_principal.shop":      "DBMS_CLOUD_ADMIN.DISABLE_RESOURCE_PRINCIPAL(username => 'SHOP')",
		"oracleai_role.support":                 "DROP ROLE shop_support",
	}
	ownersEdits = map[string]string{
		"oracleai_table.orders":       "DROP INDEX orders_customer",
		"oracleai_table.carriers":     "COMMENT ON COLUMN carriers.days IS 'Weeks.'",
		"oracleai_rows.carriers":      "UPDATE carriers SET days = 9 WHERE code = 'POST'",
		"oracleai_comments.orders":    "COMMENT ON COLUMN orders.amount IS 'In dollars.'",
		"oracleai_sql.order_numbers":  "DROP SEQUENCE order_numbers",
		"oracleai_plsql_set.code":     "DROP PACKAGE BODY shipping",
		"oracleai_profile.chat":       "DBMS_CLOUD_AI.DISABLE_PROFILE('CHAT')",
		"oracleai_tool.delivery_time": "DBMS_CLOUD_AI_AGENT.DISABLE_TOOL('DELIVERY_TIME')",
		"oracleai_tool.ask_orders":    "DBMS_CLOUD_AI_AGENT.DROP_TOOL('ASK_ORDERS', force => TRUE)",
		"oracleai_agent.clerk":        "DBMS_CLOUD_AI_AGENT.DISABLE_AGENT('CLERK')",
		"oracleai_task.answer":        "DBMS_CLOUD_AI_AGENT.DISABLE_TASK('ANSWER')",
		"oracleai_team.support":       "DBMS_CLOUD_AI_AGENT.DISABLE_TEAM('SUPPORT')",
	}
)

func TestExample_CompleteGoesFromAnEmptyDatabaseToAWorkingTeam(t *testing.T) {
	acctest.Each(t, func(t *testing.T, db *acctest.Database) {
		admin := db.As("ADMIN")
		fixture.DisableResourcePrincipal(admin)
		w := admin.Workspace()
		w.Copy("examples/complete")
		w.Init()
		if output := w.Must("apply", "-auto-approve"); strings.Contains(output, "Warning") {
			t.Errorf("the apply warned: %s", output)
		}
		w.Must("plan", "-detailed-exitcode")
		if shares := db.Statements("GRANT_TEAM_ACCESS"); len(shares) > 0 {
			t.Errorf("by default the example needs team sharing, which many databases lack: %s", shares)
		}
		w.Env = append(w.Env, "TF_VAR_share_team=true")

		shop := db.As("ADMIN[SHOP]")
		shop.Do("INSERT INTO orders (id, customer, amount) VALUES (1, 'Ada', 10)")
		for _, edit := range ownersEdits {
			shop.Do(edit)
		}
		for _, edit := range administratorsEdits {
			admin.Do(edit)
		}
		repair := w.Must("apply", "-auto-approve")
		for _, edits := range []map[string]string{administratorsEdits, ownersEdits} {
			for address, edit := range edits {
				if !strings.Contains(repair, "# "+address+" will be") {
					t.Errorf("the plan does not show %s", edit)
				}
			}
		}
		wantRows(t, shop, 2, "SELECT team_name FROM user_ai_agent_team_history")
		db.Events() // forgets the statements so far
		w.Must("apply", "-auto-approve", "-replace=oracleai_role.support")
		if len(db.Statements("GRANT_TEAM_ACCESS")) == 0 {
			t.Error("the team was not shared with the new role")
		}
		runAsSupport(t, admin)
		shop.Close()

		w.Must("destroy", "-auto-approve")
		wantRows(t, admin, 1, "SELECT customer FROM shop.orders")
		wantRows(t, admin, 0, "SELECT code FROM shop.carriers")
		wantRows(t, admin, 1, "SELECT username FROM dba_users WHERE username = 'SHOP' AND account_status = 'LOCKED'")

		w.Must("apply", "-auto-approve")
		wantRows(t, admin, 1, "SELECT customer FROM shop.orders")
		w.Must("apply", "-auto-approve", "-var", "drop_tables=true")
		w.Must("destroy", "-auto-approve", "-var", "drop_tables=true")
		// Where the dropped tables in its recycle bin keep the user, it is locked.
		wantRows(t, admin, 0, "SELECT username FROM dba_users WHERE username = 'SHOP' AND account_status <> 'LOCKED'")
		wantRows(t, admin, 0,
			"SELECT object_name FROM dba_objects WHERE owner = 'SHOP' AND object_name IN ('ORDERS', 'CARRIERS')")
	})
}

// runAsSupport gives a user only what the example says that one needs, and has that user run the team.
func runAsSupport(t *testing.T, admin *acctest.Database) {
	t.Helper()
	admin.Do("GRANT shop_support TO guest", "DBMS_CLOUD_ADMIN.ENABLE_RESOURCE_PRINCIPAL(username => 'GUEST')")
	guest := admin.As("GUEST")
	guest.Do(`DBMS_CLOUD_AI.CREATE_PROFILE('CHAT', '{"provider": "oci", "credential_name": "OCI$RESOURCE_PRINCIPAL"}')`,
		`DECLARE answer CLOB; BEGIN answer := DBMS_CLOUD_AI_AGENT.RUN_TEAM(team_name => 'SHOP.SUPPORT', user_prompt => 'POST',
		params => '{"conversation_id": "' || DBMS_CLOUD_AI.CREATE_CONVERSATION() || '"}'); END;`)
	wantRows(t, guest, 3, "SELECT id FROM shop.orders UNION ALL SELECT days FROM shop.carriers")
}
