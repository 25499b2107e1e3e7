package export

import (
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
)

// The sandbox has no encryption and no SCALE. A table of the login's own hides the dictionary's view of that name.
func TestExport_SchemaWritesNoWeakerTableOrSequence(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	db.As("ADMIN").Do("GRANT CREATE SEQUENCE TO app")
	db.Do("CREATE SEQUENCE kept KEEP", "CREATE TABLE cards (id NUMBER DEFAULT kept.NEXTVAL, pan CHAR(16))",
		"CREATE TABLE user_encrypted_columns (table_name VARCHAR2(9), column_name VARCHAR2(9))",
		"INSERT INTO user_encrypted_columns VALUES ('CARDS', 'PAN')",
		profileListing(`[{"owner": "APP", "name": "cards"}]`))
	folder := t.TempDir()

	holds(t, exportTo(t, db, folder, "-schema"), "table CARDS Its source would lack the encryption of the column PAN.")

	lacks(t, filesIn(t, folder)["imports.tf"], "CARDS")
	holds(t, filesIn(t, folder)["sequences.tf"], "START WITH 1 KEEP")

	db.Do(`CREATE TABLE user_sequences (sequence_name VARCHAR2(9), min_value NUMBER, max_value NUMBER,
		increment_by NUMBER, cache_size NUMBER, last_number NUMBER, cycle_flag CHAR, order_flag CHAR, keep_value CHAR,
		scale_flag CHAR, sharded_flag CHAR, session_flag CHAR)`,
		"INSERT INTO user_sequences VALUES ('KEPT', 1, 99, 1, 20, 1, 'N', 'N', 'N', 'Y', 'N', 'N')")
	folder = t.TempDir()

	holds(t, exportTo(t, db, folder, "-schema"), "sequence KEPT It has SCALE")

	lacks(t, filesIn(t, folder)["sequences.tf"], "KEPT")
}

// The sandbox has no DBMS_RLS, so a table stands for the view here too.
func TestExport_LeavesOutWhatASecurityPolicyProtects(t *testing.T) {
	db := acctest.Sandbox(t, sandbox.Options{})
	db.As("ADMIN").Do("GRANT CREATE VIEW, CREATE SYNONYM TO app")
	db.Do("CREATE TABLE pay (id NUMBER PRIMARY KEY)", "INSERT INTO pay VALUES (1)",
		"CREATE TABLE staff (id NUMBER PRIMARY KEY)", "INSERT INTO staff VALUES (1)",
		"CREATE VIEW managers AS SELECT id FROM staff", "CREATE SYNONYM people FOR staff",
		"CREATE TRIGGER pay BEFORE INSERT ON staff BEGIN NULL; END;",
		"CREATE TABLE user_policies (object_name VARCHAR2(9), policy_name VARCHAR2(9), enable VARCHAR2(3))",
		"INSERT INTO user_policies VALUES ('PAY', 'OWN_PAY', 'YES')",
		"INSERT INTO user_policies VALUES ('MANAGERS', 'OWN_LINE', 'YES')",
		"INSERT INTO user_policies VALUES ('PEOPLE', 'OWN_TEAM', 'YES')",
		"INSERT INTO user_policies VALUES ('STAFF', 'RETIRED', 'NO')",
		profileListing(`[{"owner": "APP", "name": "pay"}, {"owner": "APP", "name": "managers"},
			{"owner": "APP", "name": "people"}]`))
	folder := t.TempDir()

	report := exportTo(t, db, folder, "-schema", "-rows", "pay", "-rows", "staff")

	const reason = " A copy would lack the security policy "
	holds(t, report, "table PAY"+reason+"OWN_PAY.", "the rows of PAY"+reason+"OWN_PAY.",
		"view MANAGERS"+reason+"OWN_LINE.", "synonym PEOPLE"+reason+"OWN_TEAM.")
	files := filesIn(t, folder)
	holds(t, files["imports.tf"], "oracleai_table.staff", "oracleai_rows.staff")
	holds(t, files["plsql.tf"], "pay")
	lacks(t, files["imports.tf"], "oracleai_table.pay", "oracleai_rows.pay", "MANAGERS")
	lacks(t, files["synonyms.tf"], "PEOPLE")
}
