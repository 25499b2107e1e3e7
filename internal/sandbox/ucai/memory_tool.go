package ucai

import (
	"cmp"
	"strings"

	"terraform-provider-oracleai/internal/sandbox/engine"
	"terraform-provider-oracleai/internal/sandbox/jsontype"
)

const (
	memoryTool = "MEMORY"
	// While a run uses its memory, its session has the key of the store, or else why it has none.
	storeKey   = "UC_AI.MEMORY_STORE"
	storeError = "UC_AI.MEMORY_ERROR"
)

var memoryFiles = Own("UC_AI_MEMORY_FILES")

func defineMemoryTool(s *engine.Session) {
	s.DefineTable(engine.Table{
		Name:        memoryFiles,
		Columns:     `id NUMBER PRIMARY KEY, store_id NUMBER NOT NULL, path VARCHAR2(1000 CHAR) NOT NULL, content CLOB`,
		Constraints: []string{references("store_id", memoryStores) + " ON DELETE CASCADE"},
	})
	row := engine.Row{
		"code": memoryTool, "description": "Keeps notes from one conversation to the next",
		"function_call": "return uc_ai_memory.execute_command(:ARGUMENTS);",
	}
	const schema = `{"type":"object","properties":{"command":{"type":"string"},"path":{"type":"string"},` +
		`"file_text":{"type":"string"}}}`
	if _, err := SaveTool(s, 0, row, schema, []string{memoryTag}); err != nil {
		panic(err) // only a mistake in the sandbox can cause it
	}
}

// useMemory stands in for a model: it reads one file, and overwrites that with its input if the prompt asks for it.
func (r *run) useMemory(s *engine.Session) {
	s.Context[storeKey], s.Context[storeError] = r.memoryStore(s)
	defer delete(s.Context, storeKey)
	defer delete(s.Context, storeError)
	file := jsontype.Element("").With("path", "/memories/notes.txt")
	r.callTool(s, memoryTool, file.With("command", "view"))
	if strings.Contains(r.prompt, "sandbox_remember") {
		r.callTool(s, memoryTool, file.With("command", "create").With("file_text", string(r.input)))
	}
}

// memoryStore returns the key that uc_ai gives the run's store, or else why there is none.
func (r *run) memoryStore(s *engine.Session) (key, refusal string) {
	agent := r.agent.code
	rows := s.Select(`SELECT scope, store_code, context_key FROM `+memoryConfig.SQL()+
		` WHERE agent_code = ? AND enabled = 'Y'`, agent)
	if len(rows) == 0 {
		return "", "the agent " + agent + " has no memory"
	}
	scope, storeCode, contextKey := rows[0][0].String(), rows[0][1].String(), rows[0][2].String()
	value := r.context.Get(contextKey).Text()
	if scope == "context" && value == "" {
		return "", "the run's context has no " + contextKey + ", which selects its memory"
	}
	segments := map[string][]string{
		"agent":   {agent},
		"user":    {agent, caller(s)},
		"session": {r.sessionID},
		"shared":  {storeCode},
		"context": {cmp.Or(storeCode, agent), contextKey, value},
	}
	return strings.Join(append([]string{scope}, segments[scope]...), ":"), ""
}

// openStore returns the id of a store. As get_or_create_store does in the source of uc_ai_memory, it commits a new one
// apart from the run, and joins one that another session has made in the meantime.
func openStore(s *engine.Session, key string) (id int64, err error) {
	exists := func() bool {
		id = s.Select(`SELECT min(id) FROM `+memoryStores.SQL()+` WHERE store_key = ?`, key)[0][0].Int()
		return id != 0
	}
	if exists() {
		return id, nil
	}
	err = s.Autonomously(func() (err error) {
		if !exists() { // This session may have waited for another writer.
			id, err = s.Insert(memoryStores, engine.Row{"store_key": key})
		}
		return err
	})
	return id, err
}

// executeMemoryCommand has two of uc_ai's commands. Like uc_ai, it answers a refusal as text.
func executeMemoryCommand(call *engine.Call) (engine.Value, error) {
	key := call.Context[storeKey]
	if key == "" {
		return engine.Clob("Error: " + cmp.Or(call.Context[storeError], "memory is only for a running agent")), nil
	}
	store, err := openStore(call.Session, key)
	if err != nil {
		return engine.Value{}, err
	}
	given, _ := jsontype.Parse(call.Text("p_arguments"))
	path := given.Get("path").Text()
	const isFile = "store_id = ? AND path = ?"
	switch given.Get("command").Text() {
	case "view":
		if files := call.Select(`SELECT content FROM `+memoryFiles.SQL()+` WHERE `+isFile, store, path); len(files) > 0 {
			return engine.Clob(files[0][0].String()), nil
		}
		return engine.Clob("There is no file " + path), nil
	case "create":
		row := engine.Row{"store_id": store, "path": path, "content": given.Get("file_text").Text()}
		count, err := call.Update(memoryFiles, row, isFile, store, path)
		if err == nil && count == 0 {
			_, err = call.Insert(memoryFiles, row)
		}
		return engine.Clob("Saved " + path), err
	}
	return engine.Clob("Error: the sandbox has only the commands view and create"), nil
}
