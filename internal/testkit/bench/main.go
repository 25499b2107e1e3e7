//go:build unix

// Command bench times a real CLI and the provider's own binary against the sandbox, and prints
// Markdown tables. Run it with make bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"terraform-provider-oracleai/internal/testkit/bench/stack"
)

// options are the command's flags.
type options struct {
	cli, provider          string
	parts, sizes, elements string
	only                   string
	latency                time.Duration
	repeats, percent       int
	growth                 bool
}

func main() {
	if provider := os.Getenv(meteredProvider); provider != "" {
		exit(meter(provider, os.Getenv(meterLog)))
	}
	var o options
	flag.StringVar(&o.cli, "cli", "terraform", "the CLI to run")
	flag.StringVar(&o.provider, "provider", "build/terraform-provider-oracleai", "the provider's binary")
	// Linux starts a child's peak memory at its parent's, so the part that measures the CLI's comes before any other
	// has grown this process.
	flag.StringVar(&o.parts, "parts", "schema,stacks,lists,limits,judge",
		"what to measure: stacks of many objects, one object with long lists, inputs just under the limits, "+
			"the schema's rows, tables and code, the judge of long answers")
	flag.StringVar(&o.sizes, "sizes", "100,1000,10000",
		"stacks: the numbers of objects, each a multiple of 10; may be empty")
	flag.DurationVar(&o.latency, "latency", 20*time.Millisecond,
		"stacks: the delay of each reply in one more pass, over 1,000 objects; 0 leaves that pass out")
	flag.StringVar(&o.elements, "elements", "100,1000", "lists: the numbers of elements")
	flag.IntVar(&o.percent, "percent", 100, "limits: how much of its limit each input fills")
	flag.BoolVar(&o.growth, "growth", true, "schema: measure each case at ten times its size too")
	flag.StringVar(&o.only, "only", "", "all but stacks: a regular expression for the names to measure")
	flag.IntVar(&o.repeats, "repeats", 3, "how often each plan is run; the median is reported")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	stop()
	exit(err)
}

func exit(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(ctx context.Context, o options) (err error) {
	sizes, err := multiples(o.sizes, stack.GroupSize)
	if err != nil {
		return fmt.Errorf("-sizes: %w", err)
	}
	elements, err := multiples(o.elements, 1)
	if err != nil {
		return fmt.Errorf("-elements: %w", err)
	}
	if o.repeats < 1 {
		return errors.New("-repeats must be at least 1")
	}
	if o.percent < 1 || o.percent > 100 {
		return errors.New("-percent must be from 1 to 100")
	}
	only, err := regexp.Compile(o.only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	parts := map[string]func(*bench) error{
		"stacks": func(b *bench) error { return b.measureStacks(ctx, sizes, o.latency) },
		"lists":  func(b *bench) error { return b.measureLists(ctx, elements, only) },
		"limits": func(b *bench) error { return b.measureLimits(ctx, o.percent, only) },
		"schema": func(b *bench) error { return b.measureSchema(ctx, only, o.growth) },
		"judge":  func(*bench) error { return measureJudge(ctx, o.repeats, only) },
	}
	chosen := strings.Split(o.parts, ",")
	for _, name := range chosen {
		if parts[name] == nil {
			return fmt.Errorf("-parts: %q is not stacks, lists, limits, schema or judge", name)
		}
	}
	b, err := newBench(o.cli, o.provider, o.repeats)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()

	fmt.Printf("On the sandbox, %s/%s with %d cores.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range chosen {
		if err := parts[name](b); err != nil {
			return err
		}
	}
	return nil
}

// multiples parses a comma-separated list of positive multiples of unit.
func multiples(list string, unit int) ([]int, error) {
	var numbers []int
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		number, err := strconv.Atoi(text)
		if err != nil || number <= 0 {
			return nil, fmt.Errorf("%q is not a positive whole number", text)
		}
		if number%unit != 0 {
			return nil, fmt.Errorf("%d is not a multiple of %d", number, unit)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
