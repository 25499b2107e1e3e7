package model_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"terraform-provider-oracleai/internal/resources"
	"terraform-provider-oracleai/internal/sandbox"
	"terraform-provider-oracleai/internal/testkit/fixture"
)

const administrator = "ADMIN"

// kind describes one use of a resource type. Its texts are templates, with these placeholders inside quotes:
//
//	<name>   what the database knows it by, and <lower> the same in lower case
//	<value>  what changes in place
//	<note>   what the database cannot change in place
//	<tool>   the name of a resource of the kind with that key, which must come earlier in the table
type kind struct {
	typeName  string // without the provider's prefix
	variant   string // the key of a further kind of the same type
	admin     bool   // it is in the administrator's story
	plainOnly bool   // the quirky dialect has a release that lacks it
	// names and values are the choices for the placeholders, where the defaults will not do.
	names, values []string

	nameAttribute string // what others refer to, if not name
	nameless      bool   // it has no such attribute, so others write its name out and add depends_on
	caseMatters   bool   // others must spell its name as it does
	inSchema      bool   // others may put the owner before its name
	anonymous     bool   // errors do not call it by its name

	noteReplaces bool   // a new note plans a replacement
	holdsData    bool   // an unknown value must not replace it
	shared       bool   // it is access, which several resources may hold
	leaves       bool   // a destroy leaves its object
	history      bool   // it has no object, and its rows outlive it
	attachedTo   string // the key of the kind whose drop takes it along
	// awaitsSuccessor is set if the drop of a replacement leaves the object for the create to remove.
	awaitsSuccessor bool
	// nameTaken has words of the type's own refusal of another's name, which may come before that of rule 2.
	nameTaken string

	arguments string
	// respelling has pairs of a text in the arguments, and another that means the same.
	respelling []string
	// queries read every object of the kind, as rows that start with the name and a space. rows are what they must
	// return for one resource, after its name.
	queries, rows []string
	// optional is an argument that comes and goes. It adds optionalRow, or else forces the removal of what others have
	// a share in.
	optional, optionalRow string
	optionalForces        bool

	// handEdits change or drop the object behind Terraform's back.
	handEdits []string
	// stray makes an object that a resource would adopt. It has strayRows, if that is not all of rows.
	stray     string
	strayRows []string
	plants    []plant
}

var kinds = slices.Concat(accessKinds, schemaKinds, selectAIKinds, admKinds)

var lowerCaseName = []string{"<name>", "<lower>"}

var numberTables = []string{
	"CREATE TABLE t1 (n NUMBER, other NUMBER)",
	"CREATE TABLE t2 (n NUMBER, other NUMBER)",
	"CREATE TABLE t3 (n NUMBER, other NUMBER)",
	"CREATE TABLE t4 (n NUMBER, other NUMBER)",
}

// setUp creates, for each login, what its configuration needs and does not manage.
var setUp = map[string][]string{
	administrator: slices.Concat([]string{
		"DBMS_CLOUD_ADMIN.DISABLE_RESOURCE_PRINCIPAL()",
		"DBMS_CLOUD_ADMIN.ENABLE_RESOURCE_PRINCIPAL()",
	}, numberTables, fixture.TaughtProfile),
	sandbox.Username: append([]string{
		`DECLARE l_id NUMBER; BEGIN
		l_id := uc_ai_prompt_profiles_api.create_prompt_profile('CLERK', 'd', 's', 'u', 'ollama', 'm',
			p_status => 'active');
		FOR i IN 1 .. 4 LOOP l_id := uc_ai_agents_api.create_agent('clerk_' || i, 'd', 'profile', 'CLERK'); END LOOP;
		END;`,
		taughtProfiles,
		"CREATE TABLE accounts (name VARCHAR2(30), val NUMBER, balance NUMBER DEFAULT 0)",
		"CREATE TABLE notes (name VARCHAR2(30), note VARCHAR2(30), other VARCHAR2(30))",
		"CREATE TABLE settings (name VARCHAR2(30), val NUMBER, note VARCHAR2(30), other VARCHAR2(30))",
	}, numberTables...),
}

// kindsFor returns the kinds of a login's story.
func kindsFor(login string, dialect sandbox.Dialect) []*kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool {
		return k.admin != (login == administrator) || k.plainOnly && dialect != sandbox.Plain
	})
}

func (k *kind) key() string { return cmp.Or(k.variant, k.typeName) }

func (k *kind) placeholder() string { return "<" + k.key() + ">" }

func (k *kind) has(placeholder string) bool { return strings.Contains(k.arguments, placeholder) }

func (k *kind) usedKinds() []*kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(used *kind) bool { return !k.has(used.placeholder()) })
}

// parent returns the kind that this one is attached to, or nil.
func (k *kind) parent() *kind {
	if i := slices.IndexFunc(kinds, func(other *kind) bool { return other.key() == k.attachedTo }); i >= 0 {
		return kinds[i]
	}
	return nil
}

func (k *kind) possibleValues() []string {
	if k.values != nil {
		return k.values
	}
	return []string{"1", "2", "3"}
}

// possibleNames are few, so that a name soon comes back at another address.
func (k *kind) possibleNames() []string {
	if k.names != nil {
		return k.names
	}
	prefix := strings.ToUpper(k.key())
	return []string{prefix + "_A", prefix + "_B", prefix + "_C", prefix + "_D"}
}

func TestEveryResourceTypeHasAKind(t *testing.T) {
	for _, resourceType := range resources.All() {
		var metadata resource.MetadataResponse
		request := resource.MetadataRequest{ProviderTypeName: "oracleai"}
		resourceType.NewResource().Metadata(t.Context(), request, &metadata)
		if !slices.ContainsFunc(kinds, func(k *kind) bool { return "oracleai_"+k.typeName == metadata.TypeName }) {
			t.Errorf("%s has no entry in the table of kinds", metadata.TypeName)
		}
	}
}
