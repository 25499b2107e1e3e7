package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"terraform-provider-oracleai/internal/sandbox"
)

// ucai wraps calls, in which TOOLS., PROFILES. and AGENTS. stand for uc_ai's packages, and id and answer take results.
func ucai(format string, args ...any) string {
	names := strings.NewReplacer(
		"TOOLS.", "uc_ai_tools_api.",
		"PROFILES.", "uc_ai_prompt_profiles_api.",
		"AGENTS.", "uc_ai_agents_api.",
	)
	return "DECLARE id NUMBER; answer json_object_t; BEGIN " + names.Replace(fmt.Sprintf(format, args...)) + "; END;"
}

// says wants a PL/SQL expression to have a text.
func (c *client) says(want, expression string) {
	c.t.Helper()
	c.fails("ORA-20999: <"+want+">", ucai("raise_application_error(-20999, '<' || %s || '>')", expression))
}

func saveTool(verb, schema, more string) string {
	if schema != "NULL" {
		schema = "json_object_t('" + schema + "')"
	}
	return ucai("id := TOOLS.%s_tool_from_schema('TIDE', 'Tides', 'return tide(:parameters);', %s%s)", verb, schema, more)
}

func createProfileP(config string) string {
	return ucai(
		"id := PROFILES.create_prompt_profile('P', 'd', 'Be brief.', '{Question}', 'openai', 'm', '%s', "+
			"p_status => 'active')",
		config,
	)
}

func createAgent(code, agentType, more string) string {
	return ucai("id := AGENTS.create_agent('%s', 'd', '%s', p_status => 'active'%s)", code, agentType, more)
}

func ask(agent string) string {
	return `AGENTS.execute_agent('` + agent + `', p_input_parameters => json_object_t('{"question":"When?"}'))`
}

const (
	ofTide   = " WHERE tool_id IN (SELECT id FROM uc_ai_tools WHERE code = 'TIDE')"
	tideTags = "SELECT tag_name FROM uc_ai_tool_tags" + ofTide + " ORDER BY 1"
	onP      = ", p_prompt_profile_code => 'P'"
)

func TestUCAI_NamesItsRelease(t *testing.T) {
	inBothDialects(t, func(c *client, pick func(plain, quirky string) string) {
		c.says(pick("26.5 20260500", "26.2 20260200"), "uc_ai.c_version || ' ' || uc_ai.c_version_num")
		c.ends(pick("", "PLS-00306"), saveTool("create", "{}", ", p_code_mode_access => 'code'"))
		c.must(saveTool("merge", "{}", ""))
		c.ends(
			pick("", "ORA-00904"),
			"SELECT 1 FROM dual WHERE 'code' = (SELECT code_mode_access FROM uc_ai_tools WHERE code = 'TIDE')",
		)
		c.ends(pick("", "ORA-00001"), saveTool("merge", "{}", ", p_tags => apex_t_varchar2('Sea', 'sea')"))
		c.ends(pick("ORA-20503", ""), saveTool("merge", `{"properties":{"_ctx":{"type":"string"}}}`, ""))
		c.ends(pick("", "PLS-00306"), createAgent("D", "decision", ", p_decision_config => '{}'"))
		c.ends(pick("", "PLS-00302"), ucai("AGENTS.purge_agent('D')"))
		c.ends(pick("", "PLS-00201"), ucai("uc_ai_memory.disable_for_agent('adm_doc_assistant')"))
	})
}

func TestUCAI_MergeOverwritesAToolAndANullSchemaDropsItsTags(t *testing.T) {
	c := app(t, sandbox.Plain)
	c.must(`DECLARE given json_array_t := json_array_t.parse(:tags); tags apex_t_varchar2 := apex_t_varchar2(); id NUMBER;
		BEGIN FOR i IN 1 .. given.get_size LOOP tags.extend; tags(tags.count) := given.get_string(i - 1); END LOOP;
		id := uc_ai_tools_api.create_tool_from_schema('TIDE', 'Old', 'x', json_object_t(), p_tags => tags,
		p_code_mode_access => 'code'); END;`, `["Sea","moon"]`)
	c.wants("moon;sea", tideTags)
	id := c.must("SELECT id FROM uc_ai_tools WHERE code = 'TIDE'")
	c.fails("ORA-00001", saveTool("create", "{}", ""))
	c.must(saveTool("merge", "NULL", ", p_tags => apex_t_varchar2('sea')"))
	c.wants(
		id+"|Tides|code|-",
		"SELECT id, description, code_mode_access, response_schema FROM uc_ai_tools WHERE code = 'TIDE'",
	)
	c.wants("", tideTags)

	c.fails("ORA-02290", "INSERT INTO uc_ai_tool_tags (tool_id, tag_name) VALUES (:id, 'Sea')", id)
	c.must("INSERT INTO uc_ai_tool_tags (tool_id, tag_name) VALUES (:id, 'sea')", id)
	c.wants("APP", "SELECT created_by FROM uc_ai_tool_tags"+ofTide)
	c.must("DELETE FROM uc_ai_tools WHERE code = 'TIDE'")
	c.wants("0", "SELECT COUNT(*) FROM uc_ai_tool_tags WHERE tag_name = 'sea'")
	c.must(saveTool("create", "{}", ""))
	c.wants("", "SELECT code FROM uc_ai_tools WHERE id = :id", id)
}

func TestUCAI_StoresASchemaWholeButItsRowsWithLosses(t *testing.T) {
	c := app(t, sandbox.Plain)
	const schema = `{"title":"T","required":["site"],"properties":{` +
		`"site":{"type":"string","description":"Where","enum":["a:b","c"],"format":"uri","maximum":1},` +
		`"deep":{"type":"boolean","default":true},` +
		`"days":{"type":"array","minItems":1,"items":{"type":"number","maximum":1.5,"format":"f","description":"x"}},` +
		`"boats":{"type":"array","items":{"type":"object","properties":{"lost":{"type":"string"}}}},` +
		`"at":{"type":"object","required":["hour"],"properties":{"hour":{"type":"integer"}}}}}`
	c.must(saveTool("create", strings.ReplaceAll(schema, ",", ", "), ""))
	c.wants(schema, "SELECT response_schema FROM uc_ai_tools WHERE code = 'TIDE'")
	c.wants(
		"site|Where|string|1|0|a:b:c|-|uri|-|-;deep|Parameter: deep|boolean|0|0|-|1|-|-|-;"+
			"days|Parameter: days|number|0|1|-|-|-|1.5|1;"+
			"boats|Parameter: boats|object|0|1|-|-|-|-|-;at|Parameter: at|object|0|0|-|-|-|-|-;"+
			"hour|Parameter: hour|integer|1|0|-|-|-|-|-",
		`SELECT name, description, data_type, required, is_array, enum_values, default_value, format, max_num_val,
			array_min_items FROM uc_ai_tool_parameters`+ofTide+" ORDER BY id",
	)
	for property, want := range map[string]string{
		`{"type":"array"}`:                          "ORA-02290",
		`{"type":"array","items":{"type":"array"}}`: "ORA-02290",
		`{"type":"boolean","enum":[true]}`:          "ORA-02290",
		`{}`:                                        "ORA-01400",
		`{"type":["string","null"]}`:                "ORA-01400",
		`{"type":"object","properties":{"a":{"type":"string"}}}`: "ORA-00001", `{`: "ORA-40441",
	} {
		c.fails(want, saveTool("merge", `{"properties":{"a":`+property+`}}`, ""))
	}
	c.wants("6", "SELECT COUNT(*) FROM uc_ai_tool_parameters"+ofTide)
}

func TestUCAI_CompilesAToolOnlyWhenItRuns(t *testing.T) {
	c := app(t, sandbox.Plain)
	const execute = `TOOLS.execute_tool('TIDE', json_object_t('{"a":1}'))`
	c.must(saveTool("create", "{}", ""))
	c.fails("PLS-00201", ucai("id := LENGTH(%s)", execute))
	c.must("CREATE FUNCTION tide(p CLOB) RETURN CLOB IS BEGIN RETURN p; END;")
	c.says(`{"arguments":{"P":"{\"a\":1}"},"sandbox":"APP.TIDE"}`, execute)
	c.must("UPDATE uc_ai_tools SET function_call = :body WHERE code = 'TIDE'", "return tide(:parameters || 'HH24:MI');")
	c.fails("ORA-20503", ucai("id := LENGTH(%s)", execute))
}

func TestUCAI_CommitsNothing(t *testing.T) {
	inBothDialects(t, func(c *client, pick func(plain, quirky string) string) {
		const counts = `SELECT (SELECT COUNT(*) FROM uc_ai_tools), (SELECT COUNT(*) FROM uc_ai_prompt_profiles),
		(SELECT COUNT(*) FROM uc_ai_agents),
			(SELECT COUNT(*) FROM uc_ai_agent_executions) FROM dual`
		c.must("BEGIN " + saveTool("create", "{}", "") + createProfileP("") + createAgent("A", "profile", onP) +
			ucai("answer := %s", ask("adm_doc_assistant")) + " ROLLBACK; END;")
		c.wants(pick("7|2|1|1", "6|2|1|0"), counts)
	})
}

func TestUCAI_KeepsVersionsOfAProfile(t *testing.T) {
	c := app(t, sandbox.Quirky)
	const versions = "SELECT version, status, model, model_config_json FROM uc_ai_prompt_profiles " +
		"WHERE code = 'P' ORDER BY 1"
	c.must(createProfileP("no JSON"))
	c.fails("ORA-00001", createProfileP(""))
	c.must(ucai("id := PROFILES.create_new_version('P', 1)"))
	c.wants("1|active|m|no JSON;2|draft|m|no JSON", versions)
	c.must(
		ucai(
			"PROFILES.change_status('P', 2, 'active'); PROFILES.update_prompt_profile('P', 2, 'd', 's', 'u', 'openai', 'newer')",
		),
	)
	c.wants("1|active|m|no JSON;2|active|newer|-", versions)
	c.fails("ORA-20501", ucai("PROFILES.change_status('P', 2, 'ACTIVE')"))
	c.fails("ORA-20500", ucai("PROFILES.delete_prompt_profile('p', 1)"))
	c.must(createAgent("A", "profile", onP))
	c.fails("ORA-01422", ucai("answer := %s", ask("A")))
	c.must(ucai("PROFILES.delete_prompt_profile('P', 1)"))
	c.says("[sandbox: no language model ran] Model: openai/newer. Tools: none.", ask("A")+".get_string('final_message')")
	c.must(ucai("PROFILES.delete_prompt_profile('P', 2)"))
	c.fails("ORA-20500", ucai("answer := %s", ask("A")))
}

func TestUCAI_ChecksAnAgent(t *testing.T) {
	inBothDialects(t, func(c *client, pick func(plain, quirky string) string) {
		workflow := func(steps string) string {
			return createAgent("W", "workflow",
				`, p_workflow_definition => '{"workflow_type":"sequential","steps":[`+steps+`]}'`)
		}
		c.fails("ORA-20400", createAgent("A", "odd", ""))
		c.fails("ORA-20502", createAgent("A", "handoff", ""))
		c.fails("ORA-20503", workflow(""))
		c.fails("ORA-20503", workflow(`{"agent_code":"A"}`))
		c.must(createAgent("A", "profile", onP+", p_max_iterations => 3"))
		c.fails("ORA-00001", createAgent("A", "profile", onP+", p_version => 2"))
		c.fails("ORA-00001", ucai("id := AGENTS.create_new_version('A', 1); AGENTS.change_status(id, 'active')"))
		c.must(
			ucai(
				"SELECT id INTO id FROM uc_ai_agents WHERE code = 'A'; AGENTS.update_agent(id, 'new', p_max_iterations => NULL)",
			),
		)
		c.wants("new|3", "SELECT description, max_iterations FROM uc_ai_agents WHERE code = 'A'")
		c.ends(pick("ORA-02290", ""), "UPDATE uc_ai_agents SET prompt_profile_code = NULL WHERE code = 'A'")

		c.must(workflow(`{"agent_code":"A"}`))
		c.ends(pick("ORA-20503", ""), createAgent("H", "handoff", `, p_orchestration_config => '{"initial_agent_code":"W"}'`))
		c.must(ucai("AGENTS.change_status('W', 1, 'archived')"))
		c.fails("ORA-20505", ucai("AGENTS.delete_agent('A', 1)"))
		c.must(ucai("AGENTS.delete_agent('W', 1); AGENTS.delete_agent('A', 1)"))
	})
}

func TestUCAI_KeepsAnAgentThatHasRun(t *testing.T) {
	inBothDialects(t, func(c *client, pick func(plain, quirky string) string) {
		const history = "SELECT status, total_input_tokens, SUBSTR(error_message, 1, 9) " +
			"FROM uc_ai_agent_executions ORDER BY id"
		c.must(createProfileP(""))
		c.must(createAgent("A", "profile", onP))
		c.must(ucai("answer := %s", ask("A")))
		c.fails("ORA-20506", ucai("answer := AGENTS.execute_agent('A')"))
		c.wants(pick("completed|3|-;failed|3|ORA-20506", "completed|3|-"), history)
		c.fails("ORA-02292", ucai("AGENTS.delete_agent('A', 1)"))
		c.ends(pick("", "PLS-00302"), ucai("AGENTS.purge_agent('A')"))
		c.wants(pick("", "completed|3|-"), history)
		c.wants(pick("", "A"), "SELECT code FROM uc_ai_agents WHERE code = 'A'")
	})
}

func TestUCAI_OffersToolsByTag(t *testing.T) {
	inBothDialects(t, func(c *client, pick func(plain, quirky string) string) {
		c.must(saveTool("create", "{}", ", p_tags => apex_t_varchar2('sea')"))
		c.must("UPDATE uc_ai_tools SET active = 0 WHERE code NOT IN ('TIDE', 'ADM_LIST_FILES')")
		c.must(createProfileP(""))
		c.must(createAgent("A", "profile", onP))
		const configure = "UPDATE uc_ai_prompt_profiles SET model_config_json = :config WHERE code = 'P'"
		for config, want := range map[string]string{
			`{"g_tool_tags":"sea"}`: "none", `{"g_enable_tools":true}`: "ADM_LIST_FILES, TIDE",
			`{"g_enable_tools":true,"g_tool_tags":["x","sea"]}`: "TIDE",
			`{"g_enable_tools":true,"g_tool_tags":"SEA"}`:       pick("TIDE", "none"),
		} {
			c.must(configure, config)
			c.says("[sandbox: no language model ran] Model: openai/m. Tools: "+want+".", ask("A")+".get_string('final_message')")
		}
		c.must(configure, `{"g_typo":1}`)
		c.ends(pick("ORA-20503", ""), ucai("answer := %s", ask("A")))
	})
}

func TestUCAI_MemoryRewritesTheProfile(t *testing.T) {
	c := app(t, sandbox.Plain)
	const config = "SELECT model_config_json FROM uc_ai_prompt_profiles WHERE code = 'P'"
	c.must(createProfileP(`{"g_tool_tags":"sea"}`))
	c.must(createAgent("A", "profile", onP))
	c.fails("ORA-20424", ucai("uc_ai_memory.enable_for_agent('A', 'shared')"))
	c.must(ucai("uc_ai_memory.enable_for_agent('A'); uc_ai_memory.enable_for_agent('A', 'user')"))
	c.wants(`{"g_tool_tags":["sea","memory"],"g_enable_tools":true}`, config)
	c.must(ucai("uc_ai_memory.disable_for_agent('A')"))
	c.wants(`{"g_tool_tags":["sea"],"g_enable_tools":true}`, config)
	c.wants("N", "SELECT enabled FROM uc_ai_memory_config WHERE agent_code = 'A'")
}

const memoryStores = "SELECT store_key FROM uc_ai_memory_stores"

func withMemory(t *testing.T) *client {
	t.Helper()
	c := app(t, sandbox.Plain)
	c.must(createProfileP(""))
	c.must(createAgent("A", "profile", onP))
	c.must(ucai("uc_ai_memory.enable_for_agent('A')"))
	return c
}

func TestUCAI_MemoryStoreOutlastsARollback(t *testing.T) {
	c := withMemory(t)
	c.must(ucai("answer := %s; ROLLBACK", ask("A")))
	c.wants("agent:A", memoryStores)
}

func TestUCAI_RunJoinsTheMemoryStoreThatAnotherSessionMakesFirst(t *testing.T) {
	c := withMemory(t)
	other := c.as("APP")
	tx, err := c.conn.BeginTx(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	c.must("INSERT INTO uc_ai_memory_stores (id, store_key) VALUES (7, 'agent:A')")
	// The pause lets the run miss the row. A run that comes later must end the same way.
	time.AfterFunc(100*time.Millisecond, func() { _ = tx.Commit() })
	other.must(ucai("answer := %s", ask("A")))
	other.wants("1", "SELECT COUNT(*) FROM uc_ai_agent_executions WHERE INSTR(output_result, 'There is no file') > 0")
	other.wants("agent:A", memoryStores)
}
