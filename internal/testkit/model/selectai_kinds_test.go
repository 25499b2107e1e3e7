package model_test

import (
	"fmt"

	"terraform-provider-oracleai/internal/testkit/fixture"
)

// selectAIKinds are a team, its parts and its runs.
var selectAIKinds = []*kind{
	{
		typeName: "credential",
		arguments: `name = "<name>"
			username = "user_<value>"
			password_wo = "password_<value>"
			password_wo_version = "<value>"`,
		queries: []string{"SELECT credential_name || ' ' || username FROM user_credentials"},
		rows:    []string{"user_<value>"},
		handEdits: []string{
			"DBMS_CLOUD.UPDATE_CREDENTIAL('<name>', 'USERNAME', 'by_hand')",
			"DBMS_CLOUD.DROP_CREDENTIAL('<name>')",
		},
		holdsData:  true,
		respelling: lowerCaseName,
		plants:     []plant{grantOnObject("EXECUTE")},
	},
	{
		typeName: "profile",
		arguments: `name = "<name>"
			description = "Note <note>."
			ai_provider = "openai"
			credential_name = "<credential>"
			model = "model_<value>"`,
		// A team's run leaves a profile of its own on some releases.
		queries: selectAIQueries("user_cloud_ai_profile", "s", "profile_name", "profile_name LIKE 'PROFILE%'",
			"'credential_name', 'model', 'max_tokens'"),
		rows:        []string{"ENABLED Note <note>.", "credential_name <credential>", "model model_<value>"},
		optional:    "max_tokens = 77",
		optionalRow: "max_tokens 77",
		handEdits:   selectAIHandEdits("profile", "model"),
		holdsData:   true,
		respelling:  lowerCaseName,
		plants: []plant{
			handMade("agent", "user_ai_agent", `{"profile_name": "<name>", "role": "By hand."}`),
		},
	},
	{
		typeName: "feedback",
		nameless: true,
		names:    []string{"TAUGHT_A", "TAUGHT_B", "TAUGHT_C", "TAUGHT_D"},
		arguments: `profile_name = "<name>"
			examples = { "Total?" = { sql = "SELECT <value> FROM dual" } }`,
		queries: []string{"SELECT profile_name || ' ' || " + shownSQL("Total?", "profile_name") +
			" FROM user_cloud_ai_profiles WHERE profile_name LIKE 'TAUGHT%' AND " +
			shownSQL("Total?", "profile_name") + " LIKE 'SELECT%'"},
		rows:       []string{"SELECT <value> FROM dual"},
		handEdits:  []string{giveFeedback("Total?", "SELECT "+endUsersValue+" FROM dual")},
		holdsData:  true,
		respelling: lowerCaseName,
		stray:      giveFeedback("Total?", "SELECT <value> FROM dual"),
		plants: []plant{{
			statement: giveFeedback("Theirs <serial>?", "By hand."),
			query:     "SELECT 1 FROM dual WHERE " + shownSQL("Theirs <serial>?", "'<name>'") + " LIKE 'By hand.'",
		}},
	},
	{
		typeName:     "vector_index",
		noteReplaces: true,
		arguments: `name = "<name>"
			description = "Documents."
			location = "https://objects.example/<note>"
			object_storage_credential_name = "<credential>"
			profile_name = "<profile>"
			match_limit = "<value>"`,
		queries: selectAIQueries("user_cloud_vector_index", "es", "index_name", "index_name NOT LIKE 'TAUGHT%'",
			"'location', 'object_storage_credential_name', 'profile_name', 'match_limit'"),
		rows: []string{
			"ENABLED Documents.", "location https://objects.example/<note>",
			"object_storage_credential_name <credential>", "profile_name <profile>", "match_limit <value>",
		},
		handEdits: []string{
			"DBMS_CLOUD_AI.DISABLE_VECTOR_INDEX('<name>')",
			"DBMS_CLOUD_AI.DROP_VECTOR_INDEX('<name>')",
		},
		holdsData:  true,
		respelling: lowerCaseName,
	},
	{
		typeName: "tool",
		arguments: `name = "<name>"
			description = "Note <note>."
			function = "<plsql>"
			instruction = "Way <value>."`,
		queries: selectAIQueries("user_ai_agent_tool", "s", "tool_name", "tool_name LIKE 'TOOL%'",
			"'function', 'instruction'"),
		rows:       []string{"ENABLED Note <note>.", "function <plsql>", "instruction Way <value>."},
		handEdits:  selectAIHandEdits("tool", "instruction"),
		respelling: lowerCaseName,
		plants: []plant{
			handMade("task", "user_ai_agent_task", `{"instruction": "By hand.", "tools": ["<name>"]}`),
		},
	},
	{
		typeName: "tool",
		variant:  "package_tool",
		arguments: `name = "<name>"
			description = "Calls a package."
			function = "<plsql_set>.F"
			instruction = "Way <value>."`,
		queries: selectAIQueries("user_ai_agent_tool", "s", "tool_name", "tool_name LIKE 'PACKAGE%'",
			"'function', 'instruction'"),
		rows: []string{"ENABLED Calls a package.", "function <plsql_set>.F", "instruction Way <value>."},
	},
	{
		typeName: "agent",
		arguments: `name = "<name>"
			description = "Note <note>."
			profile_name = "<profile>"
			role = "Role <value>."`,
		queries: selectAIQueries("user_ai_agent", "s", "agent_name", everyRow,
			"'profile_name', 'role', 'short_term_memory_length'"),
		rows:        []string{"ENABLED Note <note>.", "profile_name <profile>", "role Role <value>."},
		optional:    "short_term_memory_length = 7",
		optionalRow: "short_term_memory_length 7",
		handEdits:   selectAIHandEdits("agent", "role"),
		respelling:  lowerCaseName,
	},
	{
		typeName: "task",
		arguments: `name = "<name>"
			description = "Note <note>."
			instruction = "Answer {query} in way <value>."
			tools = ["<package_tool>", "<tool>"]`,
		queries: selectAIQueries("user_ai_agent_task", "s", "task_name", everyRow, "'instruction', 'tools'"),
		rows: []string{
			"ENABLED Note <note>.", "instruction Answer {query} in way <value>.",
			`tools ["<package_tool>","<tool>"]`,
		},
		handEdits:  selectAIHandEdits("task", "instruction"),
		respelling: lowerCaseName,
	},
	{
		typeName: "team",
		arguments: `name = "<name>"
			description = "Note <note>."
			agents = [{ name = "<agent>", task = "<task>" }]`,
		queries: selectAIQueries("user_ai_agent_team", "s", "agent_team_name", everyRow,
			"'agents', 'long_term_memory_length'"),
		rows:        []string{"ENABLED Note <note>.", `agents [{"name":"<agent>","task":"<task>"}]`},
		optional:    "long_term_memory_length = 7",
		optionalRow: "long_term_memory_length 7",
		handEdits:   []string{"DBMS_CLOUD_AI_AGENT.DISABLE_TEAM('<name>')", fixture.DropByHand("team", "<name>")},
		respelling:  lowerCaseName,
	},
	{
		typeName: "tool_run",
		history:  true,
		arguments: `tool_name = "<tool>"
			input = jsonencode({ p_text = "<name> <value>" })`,
		queries: []string{`SELECT REPLACE(REPLACE(UPPER(input), '{"P_TEXT":"', ''), '"}', '') || ' ' || tool_name ` +
			"FROM user_ai_agent_tool_history"},
		rows: []string{"<value> <tool>"},
	},
	{
		typeName: "team_run",
		history:  true,
		arguments: `team_name = "<team>"
			prompt = "<name> <value>"`,
		queries: []string{"SELECT input || ' ' || team_name || ' ' || state FROM user_ai_agent_task_history"},
		rows:    []string{"<value> <team> SUCCEEDED"},
	},
	{
		// It leaves no history to read. The administrator's story has no profiles, so its own is not seen as left over.
		typeName: "profile_run",
		admin:    true,
		history:  true,
		arguments: `profile_name = "taught"
			prompt = "How many?"
			expect_rows_from = "SELECT 7 AS <name> FROM dual WHERE 0 < <value>"
			run_on_change = true`,
	},
}

const everyRow = "1 = 1"

// taughtProfiles are not managed, so that the model need not follow feedback through the edits of a profile.
const taughtProfiles = `BEGIN FOR i IN 65 .. 68 LOOP
	DBMS_CLOUD_AI.CREATE_PROFILE('TAUGHT_' || CHR(i), '{"provider": "oci"}'); END LOOP; END;`

// endUsersValue is the value in the feedback that a hand edit gives.
const endUsersValue = "0"

func giveFeedback(question, sql string) string {
	return "DBMS_CLOUD_AI.FEEDBACK(profile_name => '<name>', sql_text => 'select ai showsql " + question +
		"', feedback_type => 'negative', response => '" + sql + "')"
}

// shownSQL reads an example through GENERATE, since its table comes only with the first feedback.
func shownSQL(question, profile string) string {
	return "DBMS_CLOUD_AI.GENERATE('" + question + "', " + profile + ", 'showsql')"
}

// selectAIQueries read a Select AI kind's status and description, and the attributes that the model sets.
func selectAIQueries(view, plural, nameColumn, condition, attributes string) []string {
	return []string{
		fmt.Sprintf("SELECT %s || ' ' || status || ' ' || description FROM %s WHERE %s",
			nameColumn, view+plural, condition),
		fmt.Sprintf("SELECT %s || ' ' || attribute_name || ' ' || attribute_value FROM %s_attributes "+
			"WHERE %s AND attribute_name IN (%s)", nameColumn, view, condition, attributes),
	}
}

func selectAIHandEdits(noun, attribute string) []string {
	return []string{fixture.SetByHand(noun, "<name>", attribute, "by_hand"), fixture.DropByHand(noun, "<name>")}
}
