package lifecycle_test

import (
	"strings"
	"testing"

	"terraform-provider-oracleai/internal/sandbox"
)

// Only a real CLI holds an apply's plan to the first.
func TestSpelling_ChangesBesideAnUnknownValueThatTurnsOutTheSame(t *testing.T) {
	const config = `
resource "terraform_data" "later" { input = "Same." }
resource "oracleai_table_set" "it" {
  files = {
    "a.sql" = "CREATE TABLE a (id NUMBER PRIMARY KEY, n NUMBER, note VARCHAR2(9))"
    "b.sql" = "CREATE TABLE b (note VARCHAR2(9) DEFAULT '${terraform_data.later.output}')"
  }
}
resource "oracleai_plsql_set" "it" {
  files = {
    "f.sql" = "CREATE FUNCTION f RETURN NUMBER IS BEGIN RETURN 1; END;"
    "g.sql" = "CREATE FUNCTION g RETURN VARCHAR2 IS BEGIN RETURN '${terraform_data.later.output}'; END;"
  }
}
resource "oracleai_comments" "it" {
  table      = "a"
  columns    = { n = terraform_data.later.output }
  depends_on = [oracleai_table_set.it]
}
resource "oracleai_annotations" "it" {
  table       = "a"
  annotations = { hint = terraform_data.later.output }
  columns     = { id = { hint = terraform_data.later.output } }
  depends_on  = [oracleai_table_set.it]
}`
	_, w := applied(t, sandbox.Username, config)
	respelled := strings.NewReplacer("{ n =", `{ "\"N\"" =`, "hint", "Hint", "CREATE TABLE a", "create table a",
		"CREATE FUNCTION f", "CREATE OR REPLACE FUNCTION f").Replace(config)
	converges(w, respelled, "-replace=terraform_data.later")
}
