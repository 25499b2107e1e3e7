package schema_test

import (
	"fmt"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/acctest"
)

const usersOfTable = `resource "oracleai_plsql_set" "users" {
files = {
reader = "CREATE FUNCTION acc_reader RETURN NUMBER IS l NUMBER; BEGIN SELECT MAX(n) INTO l FROM acc_t; RETURN l; END;"
top = "CREATE FUNCTION acc_top RETURN NUMBER IS BEGIN RETURN acc_reader(); END;"
}
}
`

func tableBlockOf(typeName, columns string) string {
	source := acctest.Quote("CREATE TABLE acc_t (" + columns + ")")
	argument := "source = " + source
	if typeName == "oracleai_table_set" {
		argument = "files = { t = " + source + " }"
	}
	return fmt.Sprintf("resource %q \"t\" {\n%s\ndrop_on_destroy = true\n}\n", typeName, argument)
}

func TestTable_WriteCompilesTheCodeThatItHasInvalidated(t *testing.T) {
	for _, typeName := range []string{"oracleai_table", "oracleai_table_set"} {
		for _, edit := range []string{"replace", "widen"} {
			t.Run(typeName+"/"+edit, func(t *testing.T) {
				db := acctest.One(t)
				core := db.Core()
				columns := "n NUMBER(5)"
				core.Converge(tableBlockOf(typeName, columns))
				core.Converge(tableBlockOf(typeName, columns) + usersOfTable)
				db.Do("CREATE VIEW acc_v AS SELECT n FROM acc_t")
				if edit == "replace" {
					core.Replace = []string{typeName + ".t"}
				} else {
					columns = "n NUMBER(9)"
				}
				core.Apply(tableBlockOf(typeName, columns) + usersOfTable).Succeeds()
				core.Replace = nil
				core.Plan(tableBlockOf(typeName, columns) + usersOfTable).Does()
				wantValid(t, db, "ACC_V", "VIEW")
			})
		}
	}
}

func TestSQL_CreateCompilesTheCodeThatItHasInvalidated(t *testing.T) {
	const view = "CREATE OR REPLACE VIEW acc_t AS SELECT "
	for name, edit := range map[string]struct{ before, after, destroy string }{
		"replace":   {"CREATE TABLE acc_t (n NUMBER(5))", "CREATE TABLE acc_t (n NUMBER)", `destroy = "DROP TABLE acc_t"`},
		"overwrite": {view + "1 AS n FROM dual", view + "'2' AS n FROM dual", ""},
	} {
		t.Run(name, func(t *testing.T) {
			config := func(create string) string {
				return fmt.Sprintf(`resource "oracleai_sql" "t" {
create = %q
exists = "SELECT 1 FROM user_objects WHERE object_name = 'ACC_T'"
%s
}
`, create, edit.destroy)
			}
			core := acctest.Sandbox(t, sandbox.Options{}).Core()
			core.Converge(config(edit.before))
			core.Converge(config(edit.before) + usersOfTable)
			core.Converge(config(edit.after) + usersOfTable)
		})
	}
}
