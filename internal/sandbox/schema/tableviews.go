package schema

import (
	"fmt"
	"strings"

	"terraform-provider-oracleai/internal/sandbox/engine"
)

const (
	tableColumns = `owner VARCHAR2, table_name VARCHAR2, column_name VARCHAR2, column_id NUMBER, data_type VARCHAR2,
		data_type_owner VARCHAR2, data_length NUMBER, char_length NUMBER, char_used VARCHAR2, data_precision NUMBER,
		data_scale NUMBER, nullable VARCHAR2, data_default LONG, default_on_null VARCHAR2, identity_column VARCHAR2,
		collation VARCHAR2`
	// The columns of a view have no details.
	selectColumns = `SELECT owner, name, column_name, iif(user_generated IS NULL, position, column_id), data_type, NULL,
		ifnull(data_length, size), size, char_used, precision, scale, nullable, data_default, iif(on_null, 'YES', 'NO'),
		iif(generation IS NULL, 'NO', 'YES'), iif(data_type LIKE '%CHAR%' OR data_type LIKE '%CLOB', 'USING_NLS_COMP', NULL)`
	fromColumns    = ` FROM columns LEFT JOIN column_details USING (owner, name, column_name)`
	declaredByUser = ` WHERE ifnull(user_generated, true)`
)

// wholeNumber converts digits to a NUMBER as the engine stores it, which is a blob if it needs over 64 bits.
func wholeNumber(text string) string {
	return fmt.Sprintf("iif(length(%[1]s) > 18, CAST(%[1]s AS BLOB), CAST(%[1]s AS INTEGER))", text)
}

// defineEmptyViews adds the views of the kinds of table that the sandbox cannot create.
func defineEmptyViews(s *engine.Session) {
	for name, columns := range map[string]string{
		"QUEUE_TABLES": "queue_table", "XML_TABLES": "table_name", "OBJECT_TABLES": "table_name",
		"ENCRYPTED_COLUMNS": "table_name column_name",
	} {
		names := strings.Fields("owner " + columns)
		DefineFamily(s, engine.View{
			Name: name, Columns: strings.Join(names, " VARCHAR2, ") + " VARCHAR2",
			Query: "SELECT NULL" + strings.Repeat(", NULL", len(names)-1) + " WHERE false",
		})
	}
	DefineFamily(s, engine.View{
		Name: "POLICIES", Columns: "object_owner VARCHAR2, object_name VARCHAR2, policy_name VARCHAR2, enable VARCHAR2",
		Query: "SELECT NULL, NULL, NULL, NULL WHERE false",
	})
	DefineFamily(s, engine.View{
		Name: "MVIEW_LOGS", Columns: "log_owner VARCHAR2, master VARCHAR2, log_table VARCHAR2",
		Query: "SELECT NULL, NULL, NULL WHERE false",
	})
}

func defineTableViews(s *engine.Session, quirky bool) {
	defineEmptyViews(s)
	tableColumns, selectColumns := tableColumns, selectColumns
	if quirky {
		tableColumns += ", data_default_vc VARCHAR2"
		selectColumns += ", substr(data_default, 1, 4000)"
	}
	// A system privilege on all tables shows them, too.
	visible := "(" + engine.Granted("v.table_name", "%") + ` OR EXISTS (SELECT 1 FROM system_grants
		WHERE privilege LIKE '% ANY TABLE' AND grantee IN ` + engine.Grantees + "))"
	for _, view := range []engine.View{{
		Name: "TABLES",
		Columns: `owner VARCHAR2, table_name VARCHAR2, partitioned VARCHAR2, iot_type VARCHAR2, external VARCHAR2,
			temporary VARCHAR2, duration VARCHAR2, hybrid VARCHAR2, nested VARCHAR2, secondary VARCHAR2,
			cluster_name VARCHAR2, iot_name VARCHAR2, dropped VARCHAR2, status VARCHAR2`,
		Query: `SELECT owner, name, iif(partitioned, 'YES', 'NO'), iif(index_organized, 'IOT', NULL),
			iif(external, 'YES', 'NO'), iif(duration IS NULL, 'N', 'Y'), duration, 'NO', 'NO', 'N', NULL, NULL,
			'NO', 'VALID'
			FROM objects LEFT JOIN traits USING (owner, name) WHERE type = 'TABLE'`,
	}, {
		Name:    "TAB_COLUMNS",
		Columns: tableColumns,
		Query:   selectColumns + fromColumns + declaredByUser,
	}, {
		Name: "TAB_COLS",
		Columns: tableColumns +
			`, virtual_column VARCHAR2, hidden_column VARCHAR2, user_generated VARCHAR2, internal_column_id NUMBER,
			data_type_mod VARCHAR2`,
		Query: selectColumns + `, iif(is_virtual, 'YES', 'NO'),
			iif(column_id IS NULL AND user_generated IS NOT NULL, 'YES', 'NO'), iif(user_generated = 0, 'NO', 'YES'),
			position, NULL` + fromColumns,
	}, {
		Name: "TAB_IDENTITY_COLS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, column_name VARCHAR2, generation_type VARCHAR2,
			sequence_name VARCHAR2, identity_options VARCHAR2`,
		Query: `SELECT owner, name, column_name, generation, sequence_name, format(
				'START WITH: %s, INCREMENT BY: %s, MAX_VALUE: %s, MIN_VALUE: %s, CYCLE_FLAG: %s, CACHE_SIZE: %s, ORDER_FLAG: %s',
				start, step, max_value, min_value, cycles, cache_size, ordered)
			FROM column_details JOIN sequences USING (owner, name) WHERE generation IS NOT NULL`,
	}, {
		Name: "CONSTRAINTS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, constraint_name VARCHAR2, constraint_type VARCHAR2,
			search_condition LONG, search_condition_vc VARCHAR2, r_owner VARCHAR2, r_constraint_name VARCHAR2,
			delete_rule VARCHAR2, status VARCHAR2, validated VARCHAR2, deferrable VARCHAR2, deferred VARCHAR2,
			rely VARCHAR2, generated VARCHAR2, index_owner VARCHAR2, index_name VARCHAR2`,
		Query: `SELECT owner, name, constraint_name, kind, condition, substr(condition, 1, 4000), parent_owner, parent_key,
			iif(kind = 'R', ifnull(on_delete, 'NO ACTION'), NULL), iif(disabled, 'DISABLED', 'ENABLED'),
			iif(unvalidated, 'NOT VALIDATED', 'VALIDATED'), iif(is_deferrable, 'DEFERRABLE', 'NOT DEFERRABLE'),
			iif(is_deferred, 'DEFERRED', 'IMMEDIATE'), iif(rely, 'RELY', NULL),
			iif(is_generated, 'GENERATED NAME', 'USER NAME'), iif(index_name IS NULL, NULL, owner), index_name
			FROM constraints`,
	}, {
		Name:    "JSON_COLUMNS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, column_name VARCHAR2`,
		Query: `SELECT owner, name, json_column FROM constraints WHERE json_column IS NOT NULL
			UNION ALL SELECT owner, name, column_name FROM columns WHERE data_type = 'JSON'`,
	}, {
		Name:    "CONS_COLUMNS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, constraint_name VARCHAR2, column_name VARCHAR2, position NUMBER`,
		Query: `SELECT owner, name, constraint_name, value, iif(kind = 'C', NULL, key + 1)
			FROM constraints, json_each(column_names) WHERE value IS NOT NULL`,
	}, {
		Name: "INDEXES",
		Columns: `owner VARCHAR2, index_name VARCHAR2, index_type VARCHAR2, table_owner VARCHAR2, table_name VARCHAR2,
			uniqueness VARCHAR2, generated VARCHAR2, status VARCHAR2, visibility VARCHAR2, constraint_index VARCHAR2,
			domidx_status VARCHAR2, domidx_opstatus VARCHAR2, funcidx_status VARCHAR2, ityp_owner VARCHAR2,
			ityp_name VARCHAR2, parameters VARCHAR2, partitioned VARCHAR2, secondary VARCHAR2, dropped VARCHAR2`,
		Query: `SELECT owner, index_name, kind, owner, name, iif(is_unique, 'UNIQUE', 'NONUNIQUE'),
			iif(is_generated, 'Y', 'N'), iif(unusable, 'UNUSABLE', 'VALID'), iif(invisible, 'INVISIBLE', 'VISIBLE'),
			iif(implicit, 'YES', 'NO'), iif(type IS NULL, NULL, 'VALID'),
			iif(type IS NULL, NULL, iif(failed, 'FAILED', 'VALID')), iif(kind LIKE 'FUNCTION%', 'ENABLED', NULL),
			type_owner, type, parameters, 'NO', 'N', 'NO'
			FROM indexes WHERE position = 1`,
	}, {
		Name: "IND_COLUMNS",
		Columns: `index_owner VARCHAR2, index_name VARCHAR2, table_name VARCHAR2, column_name VARCHAR2,
			column_position NUMBER, descend VARCHAR2`,
		Query: `SELECT owner, index_name, name, column_name, position, iif(descending, 'DESC', 'ASC') FROM indexes`,
		Where: `EXISTS (SELECT 1 FROM (SELECT v.index_owner AS owner, v.table_name) v WHERE ` + visible + ")",
	}, {
		Name: "IND_EXPRESSIONS",
		Columns: `index_owner VARCHAR2, index_name VARCHAR2, table_name VARCHAR2, column_expression LONG,
			column_position NUMBER`,
		Query: `SELECT owner, index_name, name, data_default, position
			FROM indexes JOIN column_details USING (owner, name, column_name) WHERE is_virtual`,
		Where: `EXISTS (SELECT 1 FROM (SELECT v.index_owner AS owner, v.table_name) v WHERE ` + visible + ")",
	}, {
		Name:    "TAB_COMMENTS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, table_type VARCHAR2, comments VARCHAR2`,
		Query: `SELECT o.owner, o.name, type, text FROM objects o
			LEFT JOIN comments c ON c.owner = o.owner AND c.name = o.name AND column_name IS NULL
			WHERE type IN ('TABLE', 'VIEW') AND NOT EXISTS (SELECT 1 FROM objects m
				WHERE m.owner = o.owner AND m.name = o.name AND m.type = 'MATERIALIZED VIEW')`,
	}, {
		Name:    "COL_COMMENTS",
		Columns: `owner VARCHAR2, table_name VARCHAR2, column_name VARCHAR2, comments VARCHAR2`,
		Query: `SELECT owner, name, column_name, text` + fromColumns +
			` LEFT JOIN comments USING (owner, name, column_name)` + declaredByUser,
	}, {
		Name: "SEQUENCES",
		Columns: `sequence_owner VARCHAR2, sequence_name VARCHAR2, min_value NUMBER, max_value NUMBER,
			increment_by NUMBER, cycle_flag VARCHAR2, order_flag VARCHAR2, cache_size NUMBER, last_number NUMBER,
			keep_value VARCHAR2, scale_flag VARCHAR2, sharded_flag VARCHAR2, session_flag VARCHAR2`,
		Query: `SELECT owner, sequence_name, ` + wholeNumber("min_value") + ", " + wholeNumber("max_value") + `,
			CAST(step AS INTEGER), cycles, ordered, CAST(cache_size AS INTEGER), last_number(owner, name),
			keeps, 'N', 'N', 'N' FROM sequences`,
		Where: `EXISTS (SELECT 1 FROM (SELECT v.sequence_owner AS owner, v.sequence_name) v WHERE ` +
			engine.Granted("v.sequence_name", "%") + ")",
	}} {
		if view.Where == "" {
			view.Where = visible
		}
		DefineFamily(s, view)
	}
}
