package selectai

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/lifecycle"
)

// writtenExamples has a hash of each example as it was written or imported. State cannot tell, because a refresh puts
// an end user's entry there.
type writtenExamples lifecycle.Notes

func noteKey(subject string, texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return fmt.Sprintf("%s %x", subject, sum[:12])
}

func exampleNote(question string, example selectai.Example) string {
	return noteKey("example", question, example.SQL, example.Explanation)
}

func (w writtenExamples) add(examples selectai.Examples) {
	for question, example := range examples {
		w[exampleNote(question, example)] = "written"
	}
}

func (w writtenExamples) has(entry selectai.FeedbackEntry) bool {
	question, _ := entry.Question()
	return entry.Negative && w[exampleNote(question, entry.Example)] != ""
}

// forState returns one example for each question. Where entries disagree, it takes one of others and marks it: a
// refresh cannot see the configuration, which either entry by itself might equal.
func (w writtenExamples) forState(stored []selectai.FeedbackEntry) selectai.Examples {
	examples, disputed := selectai.Examples{}, map[string]bool{}
	for _, entry := range stored {
		question, ok := entry.Question()
		if !ok {
			continue
		}
		earlier, seen := examples[question]
		if seen && earlier != entry.Example {
			disputed[question] = true
		}
		if !seen || !w.has(entry) {
			examples[question] = entry.Example
		}
	}
	for question := range disputed {
		example := examples[question]
		example.Explanation = strings.TrimSpace(example.Explanation + " (Another entry for this question differs.)")
		examples[question] = example
	}
	return examples
}

// displacedOfOthers returns the entries of others that a write of the examples deletes.
func (w writtenExamples) displacedOfOthers(
	examples selectai.Examples, stored []selectai.FeedbackEntry,
) []selectai.FeedbackEntry {
	return slices.DeleteFunc(examples.Displaced(stored), w.has)
}

// seenEntries has a hash of each entry of others that the last refresh found on the resource's questions. A plan shows
// those that it replaces, so an apply may replace no other.
type seenEntries lifecycle.Notes

const seenEntry = "seen"

func entryNote(entry selectai.FeedbackEntry) string { return noteKey("entry", entry.String()) }

func noteSeen(notes lifecycle.Notes, state feedbackModel, stored []selectai.FeedbackEntry) {
	maps.DeleteFunc(notes, func(_, kind string) bool { return kind == seenEntry })
	for _, entry := range writtenExamples(notes).displacedOfOthers(state.questions(), stored) {
		question, _ := entry.Question()
		notes[entryNote(entry)], notes[questionNote(state.profile(), question)] = seenEntry, seenEntry
	}
}

func questionNote(profile, question string) string { return noteKey("question", profile, question) }

// questionsOf returns those of a resource's questions on which an entry was seen.
func (s seenEntries) questionsOf(model feedbackModel) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(model.questions())), func(question string) bool {
		return s[questionNote(model.profile(), question)] == ""
	})
}

func (s seenEntries) has(entry selectai.FeedbackEntry) bool { return s[entryNote(entry)] != "" }
