package doctor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"terraform-provider-oracleai/internal/db/access"
	"terraform-provider-oracleai/internal/db/adm"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
	"terraform-provider-oracleai/internal/db/rows"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/ucai"
)

// slowQuery is the time past which a plan would drag.
const slowQuery = 10 * time.Second

// query is one of the provider's reads, made through the client that makes it for a resource.
type query struct {
	name  string
	needs []need
	read  func(context.Context) error
}

// essentialQueries are those that no stack of Select AI can do without.
var essentialQueries = []string{"profile", "tool", "agent", "task", "team"}

func (e *examination) timeQueries(ctx context.Context) {
	absent, _ := oracle.ParseName(e.prefix) // no object has this name
	all := slices.Concat(e.objectQueries(absent), e.schemaQueries(absent), e.accessQueries(absent), e.admQueries(absent))
	for _, q := range all {
		e.timed(ctx, "query."+q.name, func(ctx context.Context) check { return e.timeQuery(ctx, q) })
	}
}

func (e *examination) timeQuery(ctx context.Context, q query) check {
	if c, lacks := e.unmet(q.needs); lacks {
		return c
	}
	const slowFix = "Plans will be slow. An administrator can run DBMS_STATS.GATHER_DICTIONARY_STATS. " + reportIt
	started := time.Now()
	err := q.read(ctx)
	reason, skips := errors.AsType[notApplicable](err)
	switch {
	case skips:
		return check{Status: skipped, Detail: string(reason)}
	case errors.Is(err, oracle.ErrAbandoned):
		return check{Status: warning, Detail: "no answer within " + e.callTimeout.String(), Fix: slowFix}
	case err == nil && time.Since(started) > slowQuery:
		return check{Status: warning, Detail: "slow", Fix: slowFix}
	case err == nil:
		return check{Status: ok, Detail: "answered"}
	case !oracle.Refused(err), slices.Contains(essentialQueries, q.name) && e.has[needsSelectAI]:
		return check{Status: failed, Detail: describe(err), Fix: cmp.Or(oracle.Advice(err), "Run it again. "+reportIt)}
	}
	return check{Status: warning, Detail: describe(err), Fix: cmp.Or(oracle.Advice(err), reportIt)}
}

func errorOf[T any](_ T, err error) error { return err }

func errorOfLookup[T, U any](_ T, _ U, err error) error { return err }

// since23ai skips a query whose view came with that release.
func since23ai(err error) error {
	if oracle.NoSuchTable(err) {
		return notApplicable("needs 23ai or later")
	}
	return err
}

func (e *examination) objectQueries(absent oracle.Name) []query {
	name := absent.String()
	kind := func(kind *selectai.Kind) func(context.Context) error {
		return func(ctx context.Context) error {
			if err := errorOfLookup(e.Objects.Get(ctx, kind, name)); err != nil {
				return err
			}
			return errorOf(e.Objects.List(ctx, kind))
		}
	}
	return []query{
		{"profile", nil, kind(selectai.Profile)},
		{"tool", nil, kind(selectai.Tool)},
		{"agent", nil, kind(selectai.Agent)},
		{"task", nil, kind(selectai.Task)},
		{"team", nil, kind(selectai.Team)},
		{"vector_index", nil, func(ctx context.Context) error { return since23ai(kind(selectai.VectorIndex)(ctx)) }},
		{"vector_index_load", nil, func(ctx context.Context) error { return errorOf(e.Checker.Loads.Of(ctx, name)) }},
		{"feedback", nil, func(ctx context.Context) error { return errorOf(e.Objects.HasFeedback(ctx, name)) }},
		{"tools_of_a_function", nil, func(ctx context.Context) error {
			return cmp.Or(errorOf(e.Objects.ToolsCalling(ctx, absent)), errorOf(e.Objects.CalledNames(ctx)))
		}},
		{"object_list", nil, func(ctx context.Context) error {
			return errorOf(e.Checker.Tables.Unseen(ctx, []selectai.ListEntry{{Owner: name}, {Owner: "SYS", Name: name}}))
		}},
		{"semantic_sources", nil, func(ctx context.Context) error { return errorOf(e.Checker.Tables.SemanticSources(ctx)) }},
		{"metadata_for_runs", nil, func(ctx context.Context) error { return e.Checker.Metadata.TryQueries(ctx, absent) }},
		{"own_credentials", nil, func(ctx context.Context) error { return errorOfLookup(e.Credentials.Get(ctx, name)) }},
		{"usable_credentials", nil, func(ctx context.Context) error {
			return errorOfLookup(e.Objects.Get(ctx, selectai.Credential, name))
		}},
		{"tool_history", nil, func(ctx context.Context) error { return errorOf(e.Objects.LatestCall(ctx, name)) }},
		{"team_history", nil, func(ctx context.Context) error {
			return errorOf(e.Objects.LatestRun(ctx, selectai.HistoryFilter{Team: name}))
		}},
	}
}

// onSample reads one of the schema's own objects, since a client asks for details only of what exists.
func (e *examination) onSample(
	what, condition string,
	read func(context.Context, oracle.Name) error,
) func(context.Context) error {
	return func(ctx context.Context) error {
		names, err := oracle.Query(ctx, e.DB, "SELECT object_name FROM user_objects WHERE "+condition+
			" AND object_name NOT LIKE 'BIN$%' AND ROWNUM <= 1", (*oracle.Row).Name)
		switch {
		case err != nil:
			return err
		case len(names) == 0:
			return notApplicable("the schema has no " + what + " to read")
		}
		return read(ctx, names[0])
	}
}

func (e *examination) schemaQueries(absent oracle.Name) []query {
	const isCode = "object_type IN ('FUNCTION', 'PROCEDURE', 'PACKAGE')"
	unit := func(ctx context.Context, name oracle.Name) error {
		return errorOfLookup(e.Code.Unit(ctx, e.user, name))
	}
	source := func(objectType string) func(context.Context, oracle.Name) error {
		return func(ctx context.Context, name oracle.Name) error {
			return errorOfLookup(e.Code.SourceOf(ctx, name, objectType))
		}
	}
	return []query{
		{"public_package", nil, func(ctx context.Context) error {
			_, err := e.Code.Resolve(ctx, "DBMS_CLOUD_AI.GENERATE")
			if errors.Is(err, plsql.ErrNotFound) {
				return nil
			}
			return err
		}},
		{"unit", nil, e.onSample("stored code", isCode, unit)},
		{"compile_errors", nil, e.onSample("INVALID unit", isCode+" AND status = 'INVALID'", unit)},
		{"source", nil, func(ctx context.Context) error { return source(plsql.Function)(ctx, absent) }},
		{"view", nil, e.onSample("view", "object_type = 'VIEW'", source(plsql.View))},
		{"trigger", nil, func(ctx context.Context) error {
			return cmp.Or(errorOfLookup(e.Code.UnitOf(ctx, absent, plsql.Trigger)), errorOf(e.Code.TriggersOn(ctx, absent)))
		}},
		{"users_of_a_type", nil, func(ctx context.Context) error { return errorOf(e.Code.TypeDependents(ctx, absent)) }},
		{"set_of_units", nil, func(ctx context.Context) error {
			return errorOf(e.Code.ReadSet(ctx, []script.Key{{Name: absent}}))
		}},
		{"grants_on_a_unit", nil, func(ctx context.Context) error { return errorOf(e.Code.Grants(ctx, absent)) }},
		// Nothing depends on what does not exist, so nothing is compiled.
		{"callers", nil, func(ctx context.Context) error { return errorOf(e.Code.RevalidateDependents(ctx, absent)) }},
		{"users_of_a_unit", nil, func(ctx context.Context) error { return errorOf(e.Code.Users(ctx, absent)) }},
		{"columns_for_views", nil, func(ctx context.Context) error {
			return errorOfLookup(e.Code.Columns.One(ctx, absent))
		}},
		{"callees", nil, func(ctx context.Context) error { return errorOfLookup(e.Checker.Uses.One(ctx, absent)) }},
		{"dependencies", nil, func(ctx context.Context) error { return errorOf(e.Code.Dependencies(ctx, absent)) }},
		{"objects_for_export", nil, func(ctx context.Context) error {
			names := []oracle.Name{absent}
			return cmp.Or(errorOf(e.Code.Named(ctx, names)), errorOf(e.Code.Attachments(ctx, names)),
				errorOf(e.Code.Synonyms(ctx, names)), errorOf(e.Code.Sequences(ctx, names)),
				errorOf(e.Code.Policies(ctx, names)))
		}},
		{"table", nil, e.onSample("table", "object_type = 'TABLE'", func(ctx context.Context, name oracle.Name) error {
			ref := oracle.Ref{Name: name}
			return cmp.Or(errorOf(e.Tables.Get(ctx, ref)), errorOf(e.Tables.GetOutline(ctx, ref)),
				errorOf(e.Tables.Unwritten(ctx, &table.Stored{Definition: table.Definition{Name: name}})))
		})},
		{"table_of_another_schema", nil, e.readForeignTable},
		{"cascading_keys", nil, func(ctx context.Context) error {
			return e.Rows.TryForeignKeyQueries(ctx, absent)
		}},
		{"identities", nil, func(ctx context.Context) error { return e.Rows.TrySequenceQueries(ctx, absent) }},
		{"columns_for_rows", nil, func(ctx context.Context) error {
			return cmp.Or(e.readRows(ctx, oracle.Ref{Name: absent}), e.readRows(ctx, oracle.Ref{Owner: absent, Name: absent}))
		}},
	}
}

func (e *examination) readRows(ctx context.Context, of oracle.Ref) error {
	set, err := rows.NewSet(of, []string{"id"}, []rows.Record{{"id": "1"}})
	if err != nil {
		return err
	}
	return errorOf(e.Rows.Read(ctx, set))
}

// readForeignTable reads a table that was granted to the login, or else the one that everyone has.
func (e *examination) readForeignTable(ctx context.Context) error {
	granted, err := oracle.Query(ctx, e.DB,
		"SELECT owner, table_name FROM user_tab_privs WHERE owner <> USER AND type = 'TABLE' AND ROWNUM <= 1",
		func(row *oracle.Row) oracle.Ref { return oracle.Ref{Owner: row.Name(), Name: row.Name()} })
	if err != nil {
		return err
	}
	dual, _ := oracle.ParseRef("SYS.DUAL")
	return errorOf(e.Tables.Get(ctx, cmp.Or(first(granted), dual)))
}

func (e *examination) accessQueries(absent oracle.Name) []query {
	cloud, _ := access.ParseTarget("DBMS_CLOUD")
	onCloud := access.Grant{Grantee: e.user, Object: cloud}
	onSchema := access.Grant{Grantee: e.user, Schema: absent}
	host := access.HostEntry{Host: "example.invalid", Principal: e.user}
	held := func(entry access.Entry) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(e.Access.Held(ctx, entry)) }
	}
	admin := needs(needsAdmin)
	return []query{
		{"object_grants", nil, held(onCloud)},
		{"own_object_privileges", nil, func(ctx context.Context) error {
			return errorOf(e.Access.Lacking(ctx, onCloud, []access.Privilege{execute}))
		}},
		{"own_schema_privileges", nil, func(ctx context.Context) error {
			return since23ai(errorOf(e.Access.Lacking(ctx, onSchema, []access.Privilege{selectAnyTable})))
		}},
		{"own_hosts", nil, func(ctx context.Context) error {
			return errorOf(e.Checker.Network.Refuses(ctx, host.Host, 443))
		}},
		{"system_grants", admin, held(access.Grant{Grantee: absent})},
		{"schema_grants", admin, func(ctx context.Context) error { return since23ai(held(onSchema)(ctx)) }},
		{"network_acls", admin, func(ctx context.Context) error {
			return cmp.Or(held(host)(ctx), errorOf(e.Access.HeldWithOption(ctx, host, nil)))
		}},
		{"resource_principal", admin, held(access.ResourcePrincipal{User: absent})},
		{"user", admin, func(ctx context.Context) error { return errorOfLookup(e.Access.User(ctx, absent)) }},
		{"recycle_bin", admin, func(ctx context.Context) error { return errorOf(e.Access.OwnsOnlyRecycled(ctx, absent)) }},
		{"role", admin, func(ctx context.Context) error { return errorOfLookup(e.Access.Role(ctx, absent)) }},
	}
}

func (e *examination) admQueries(absent oracle.Name) []query {
	code := absent.String()
	withUCAI := needs(needsUCAI)
	return []query{
		{"ucai_tool", withUCAI, func(ctx context.Context) error {
			// A tool's parameters are read only if it exists, and ADM ships this one.
			return errorOfLookup(e.UCAI.Tool(ctx, adm.ListFiles.Code()))
		}},
		{"ucai_tags", withUCAI, func(ctx context.Context) error { return errorOf(e.UCAI.OfferedTags(ctx)) }},
		{"ucai_profile", withUCAI, func(ctx context.Context) error { return errorOf(e.UCAI.ProfileVersions(ctx, code)) }},
		{"ucai_agent", withUCAI, func(ctx context.Context) error { return errorOf(e.UCAI.AgentVersions(ctx, code)) }},
		{"ucai_executions", withUCAI, func(ctx context.Context) error { return errorOf(e.UCAI.Executions(ctx, code, 1)) }},
		{"ucai_memory", withUCAI, func(ctx context.Context) error {
			return unlessTooOld(errorOfLookup(e.UCAI.Memory(ctx, code)))
		}},
		{"adm_profiles", needs(needsADM), func(ctx context.Context) error { return errorOf(e.ADM.Profiles(ctx)) }},
		{"rag_collections", needs(needsADM), func(ctx context.Context) error {
			return cmp.Or(errorOfLookup(e.ADM.Collection(ctx, "", code)), errorOf(e.ADM.Progress(ctx, "0")))
		}},
		{"apex_applications", needs(needsAPEX), func(ctx context.Context) error {
			return errorOf(e.APEX.OwnApplications(ctx))
		}},
		{"web_credentials", needs(needsAPEX), func(ctx context.Context) error { return errorOf(e.APEX.Credentials(ctx)) }},
	}
}

func unlessTooOld(err error) error {
	if tooOld, is := errors.AsType[*ucai.TooOld](err); is {
		return notApplicable("needs uc_ai " + tooOld.Since)
	}
	return err
}
