package model_test

import "terraform-provider-oracleai/internal/testkit/fixture"

// admKinds are the resource types of APEX, ADM and uc_ai.
var admKinds = []*kind{
	{
		typeName:     "apex_web_credential",
		holdsData:    true,
		noteReplaces: true,
		arguments: `static_id = "<name>"
			name = "<name> <note>"
			authentication_type = "http_header"
			key = "x-api-key"
			secret_wo = "secret"
			allowed_urls = ["https://models.example/<value>"]`,
		queries: []string{"SELECT static_id || ' ' || name || ' ' || REPLACE(valid_for_urls, CHR(10), '') " +
			"FROM apex_workspace_credentials"},
		rows: []string{"<name> <note> https://models.example/<value>"},
		handEdits: []string{
			fixture.InWorkspace("apex_credential.set_allowed_urls('<name>', " +
				"apex_t_varchar2('https://by.hand/'), NULL);"),
			fixture.InWorkspace("apex_credential.drop_credential('<name>');"),
		},
	},
	{
		typeName:        "adm_rag_collection",
		holdsData:       true,
		names:           []string{"docs_a", "docs_b", "docs_c", "docs_d"},
		noteReplaces:    true,
		awaitsSuccessor: true,
		nameTaken:       "another collection has the name",
		// The model has the name in it, because a new name alone is an update, and two of those cannot swap names.
		arguments: `name = "<name>"
			description = "Way <value>."
			config = jsonencode({
				source_folder_path = "/groups"
				content_type = "text"
				embedding = { provider = "ollama", model = "<name> <note>", dimensions = 768 }
			})`,
		queries: []string{
			"SELECT collection_name || ' ' || sandbox_description FROM adm_ai_rag_collections",
			`SELECT collection_name || ' ' || SUBSTR(config_json, INSTR(config_json, '"model"'),
				INSTR(config_json, ',"provider"') - INSTR(config_json, '"model"'))
			FROM adm_ai_rag_collections WHERE INSTR(config_json, '/groups') > 0`,
		},
		rows: []string{"Way <value>.", `"model":"<name> <note>"`},
		handEdits: []string{
			"UPDATE adm_ai_rag_collections SET config_json = REPLACE(config_json, '/groups', '/users') " +
				"WHERE collection_name = '<name>'",
			"DELETE FROM adm_ai_rag_collections WHERE collection_name = '<name>'",
		},
	},
	{
		typeName: "ucai_agent_run",
		history:  true,
		arguments: `agent_code = "adm_doc_assistant"
			username = "alice"
			ignore_findings = ["key_missing"]
			input = jsonencode({ question = "<name> <value>" })`,
		queries: []string{"SELECT REPLACE(REPLACE(input_parameters, '{\"question\":\"'), '\"}') || ' ' || status " +
			"FROM uc_ai_agent_executions"},
		rows: []string{"<value> completed"},
	},
	{
		typeName:  "adm_ai_settings",
		anonymous: true,
		names:     []string{"default"},
		arguments: `ai_provider = "ollama"
			model = "model_<value>"`,
		queries: []string{"SELECT 'default ' || sett_key || ' ' || sett_value FROM adm_settings " +
			"WHERE sett_key LIKE 'AI_AGENT_%' AND sett_value IS NOT NULL"},
		rows:        []string{"AI_AGENT_PROVIDER ollama", "AI_AGENT_MODEL model_<value>"},
		optional:    `reasoning_level = "LOW"`,
		optionalRow: "AI_AGENT_REASONING_LEVEL LOW",
		handEdits:   []string{"UPDATE adm_settings SET sett_value = 'by_hand' WHERE sett_key = 'AI_AGENT_MODEL'"},
	},
	{
		typeName: "ucai_tool",
		arguments: `code = "<name>"
			description = "Note <note>."
			function_call = "return <plsql>(:parameters);"
			tags = ["tag_<value>"]`,
		queries: []string{
			"SELECT code || ' ' || description || ' ' || function_call FROM uc_ai_tools",
			"SELECT t.code || ' ' || g.tag_name FROM uc_ai_tool_tags g LEFT JOIN uc_ai_tools t ON t.id = g.tool_id",
		},
		rows: []string{"Note <note>. return <plsql>(:parameters);", "tag_<value>"},
		handEdits: []string{
			"UPDATE uc_ai_tools SET description = 'By hand.' WHERE code = '<name>'",
			"DELETE FROM uc_ai_tools WHERE code = '<name>'",
		},
	},
	{
		typeName: "ucai_tool_tag",
		names:    []string{"red", "green", "blue", "grey"},
		arguments: `tool_code = "ADM_SEARCH_FILES"
			tag = "<name>"`,
		queries: []string{"SELECT g.tag_name || ' ' || t.code FROM uc_ai_tool_tags g " +
			"JOIN uc_ai_tools t ON t.id = g.tool_id WHERE t.code = 'ADM_SEARCH_FILES'"},
		rows:      []string{"ADM_SEARCH_FILES"},
		handEdits: []string{"DELETE FROM uc_ai_tool_tags WHERE tag_name = '<name>'"},
	},
	{
		typeName:      "ucai_prompt_profile",
		caseMatters:   true,
		nameAttribute: "code",
		arguments: `code = "<name>"
			description = "Note <note>."
			system_prompt_template = "Be brief."
			user_prompt_template = "{text}"
			ai_provider = "ollama"
			model = "model_<value>"`,
		queries: []string{"SELECT code || ' ' || status || ' ' || description || ' ' || model " +
			"FROM uc_ai_prompt_profiles"},
		rows:      []string{"active Note <note>. model_<value>"},
		handEdits: []string{"UPDATE uc_ai_prompt_profiles SET model = 'by_hand' WHERE code = '<name>'"},
	},
	{
		typeName: "ucai_agent",
		arguments: `code = "<name>"
			description = "Way <value>."
			agent_type = "profile"
			prompt_profile_code = "<ucai_prompt_profile>"`,
		queries: []string{
			"SELECT code || ' ' || status || ' ' || description || ' ' || prompt_profile_code FROM uc_ai_agents",
			"SELECT code || ' iterations ' || max_iterations FROM uc_ai_agents WHERE max_iterations IS NOT NULL",
		},
		rows:        []string{"active Way <value>. <ucai_prompt_profile>"},
		optional:    "max_iterations = 7",
		optionalRow: "iterations 7",
		handEdits: []string{
			"UPDATE uc_ai_agents SET status = 'draft' WHERE code = '<name>'",
			"DELETE FROM uc_ai_agents WHERE code = '<name>'",
		},
	},
	{
		typeName:  "ucai_agent_memory",
		plainOnly: true,
		names:     []string{"clerk_1", "clerk_2", "clerk_3", "clerk_4"},
		arguments: `agent_code = "<name>"
			scope = "shared"
			store_code = "store_<value>"`,
		queries: []string{
			"SELECT agent_code || ' ' || scope || ' ' || store_code FROM uc_ai_memory_config WHERE enabled = 'Y'",
			"SELECT agent_code || ' limit ' || max_store_chars FROM uc_ai_memory_config " +
				"WHERE enabled = 'Y' AND max_store_chars IS NOT NULL",
		},
		rows:        []string{"shared store_<value>"},
		optional:    "max_store_chars = 7",
		optionalRow: "limit 7",
		handEdits: []string{
			"UPDATE uc_ai_memory_config SET scope = 'user' WHERE agent_code = '<name>'",
			"UPDATE uc_ai_memory_config SET enabled = 'N' WHERE agent_code = '<name>'",
		},
	},
}
