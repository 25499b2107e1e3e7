package export

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle"
)

// adoptSequences exports the sequences, each to start where it is now.
func (m *module) adoptSequences(ctx context.Context, seeds []seed) error {
	sequences, err := m.from.Cached.Code.Sequences(ctx, namesOf(m.objects.all(), plsql.Sequence))
	if err != nil {
		return fmt.Errorf("reading the sequences: %w", err)
	}
	statements := map[object]string{}
	remarks := map[object]string{}
	for _, sequence := range sequences {
		o := m.objects.own(sequence.Name, plsql.Sequence)
		if sequence.Special {
			m.leaveOut(m.describe(o), "It has SCALE, SHARD or SESSION, so the dictionary does not tell where it starts.")
			continue
		}
		for _, s := range seeds {
			for _, key := range m.numberedBy(o, s) {
				if past, moved := sequence.Past(key); moved {
					sequence = past
					remarks[o] = "It starts later than it stands in this schema, to be past " + describeRows(s.table) + "."
				}
			}
		}
		if statement, hasNumbers := sequence.Statement(); hasNumbers {
			statements[o] = statement
		} else {
			m.leaveOut(m.describe(o), "It has reached its limit, so it could not start past the numbers in use.")
		}
	}
	m.addStatements(&section{noun: "sequence", plural: "sequences", file: "sequences.tf"}, statements)
	for o, remark := range remarks {
		if b := m.holders[o]; b != nil {
			b.remarks = append(b.remarks, remark)
		}
	}
	return nil
}

// numberedBy returns the numbers in some rows that a sequence is meant to give: those of a column whose default it is,
// and the primary key if a trigger on the table uses it. Scripts often insert them by hand.
func (m *module) numberedBy(sequence object, s seed) (numbers []*big.Int) {
	var columns []oracle.Name
	for _, column := range s.stored.Columns {
		if slices.Contains(slices.Concat(script.Mentions(column.Default.Text)...), sequence.Name) {
			columns = append(columns, column.Name)
		}
	}
	byTrigger := slices.ContainsFunc(m.objects.triggers[s.table], func(trigger object) bool {
		return slices.Contains(m.objects.uses.of(trigger), sequence)
	})
	for _, key := range s.stored.Constraints {
		if byTrigger && key.Kind == table.PrimaryKey && len(key.Columns) == 1 {
			columns = append(columns, key.Columns...)
		}
	}
	for _, column := range columns {
		for _, text := range s.values(column) {
			if number, isWhole := new(big.Int).SetString(text, 10); isWhole {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

// adoptSynonyms exports the synonyms. A target in the schema itself is named without it.
func (m *module) adoptSynonyms() {
	statements := map[object]string{}
	for o, synonym := range m.objects.synonyms {
		if m.omissions[m.describe(o)] != nil {
			continue
		}
		target := synonym.Target
		if target.Owner == m.schema && synonym.Link == "" {
			target.Owner = oracle.Name{}
		}
		statements[o] = "CREATE SYNONYM " + o.Name.SQL() + " FOR " + target.SQL()
		if synonym.Link != "" {
			statements[o] += "@" + synonym.Link
			m.needs = append(m.needs, "database link "+synonym.Link)
		}
	}
	m.addStatements(&section{noun: "synonym", plural: "synonyms", file: "synonyms.tf"}, statements)
}

// addStatements fills a section with an oracleai_sql for each object. That type has no import. Where the object
// exists, its create runs nothing, and without a destroy it drops nothing.
func (m *module) addStatements(s *section, statements map[object]string) {
	// Sequences and synonyms share their resource type, and so their labels.
	all := slices.DeleteFunc(m.objects.all(), func(o object) bool { return !o.is(plsql.Sequence, plsql.Synonym) })
	labels := labels(wording.Texts(all, object.id))
	for _, o := range all {
		if statements[o] == "" {
			continue
		}
		b := emptyBlock(&lifecycle.Imported{Type: lifecycle.ProviderName + "_sql"}, labels[o.id()])
		b.arguments["create"] = statements[o]
		b.arguments["exists"] = fmt.Sprintf("SELECT 1 FROM user_%s WHERE %s_name = %s",
			s.plural, s.noun, oracle.Literal(o.Name.String()))
		m.holders[o] = b
		s.blocks = append(s.blocks, b)
	}
	m.sections = append(m.sections, s)
}
