// Package connect turns the provider's connection settings into go-ora connectors.
//
// go-ora knows neither Easy Connect nor tnsnames.ora, reads wallets only from a
// folder, and cannot match a certificate's distinguished name. So all of that is
// settled here, and the driver gets a plain descriptor and a TLS configuration.
package connect

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Settings are the connection arguments as the user gave them.
type Settings struct {
	ConnectString, Username, Password        string
	WalletPath, WalletBase64, WalletPassword string
	// ClientFolder is that of this machine's Oracle client. It has the aliases if the wallet has no tnsnames.ora.
	ClientFolder string
}

// Target is a database and a login. It is safe for concurrent use.
type Target struct {
	requires protection
	// descriptions are tried in order.
	descriptions []description
	login        login
	trace        *Trace

	hasWallet bool
	keys      keys
	// walletErr is why a wallet that may not be needed could not be read.
	walletErr error
	// spokeTLS is set once a listener has answered TLS.
	spokeTLS   atomic.Bool
	streamLOBs atomic.Bool
}

// Resolve checks the settings and reads the files that they name. It records its steps and those of the target's
// connections. An error says which setting is at fault, and holds no secret.
func (trace *Trace) Resolve(settings Settings) (*Target, error) {
	trace.restart()
	text := strings.TrimSpace(settings.ConnectString)
	if text == "" {
		return nil, errors.New("connect_string is not set")
	}
	login, err := parseLogin(settings.Username, settings.Password)
	if err != nil {
		return nil, err
	}
	c, err := parseConnectString(text)
	if err != nil {
		return nil, fmt.Errorf("connect_string: %w", err)
	}
	trace.pass(Step{Name: StepSettings, Status: OK, Detail: fmt.Sprintf("%s, for the user %s", c.form(), login)})

	folders := openFolders(settings, c)
	requires, err := requiredProtection(c, folders.names)
	if err != nil {
		return nil, err
	}
	target := &Target{login: login, trace: trace, requires: requires}
	if err := target.resolveName(c, folders); err != nil {
		return nil, err
	}
	if err := target.loadWallet(settings, c, folders); err != nil {
		return nil, err
	}
	return target, nil
}

// folders are where tnsnames.ora, sqlnet.ora and keys are looked for.
type folders struct {
	// names has the .ora files. It is given, unless the connect string or the machine's client has better.
	names, given wallet
	// preferGiven is set if names is a fallback, whose keys rank below those that were given.
	preferGiven bool
	// err is why one could not be read. TNS_ADMIN is often stale, so that matters only once it is needed.
	err error
}

// damaged tells a wallet that was read and is at fault from a path that may merely be stale.
func (f folders) damaged() bool {
	_, unreadable := errors.AsType[*fs.PathError](f.err)
	return f.err != nil && !unreadable
}

func openFolders(settings Settings, c connectString) folders {
	given, err := openWallet(settings)
	f := folders{names: given, given: given, err: err}
	if f.damaged() {
		return f
	}
	if admin := c.option("tns_admin"); admin != "" && (c.isJDBC || c.alias != "" || !given.hasKeys()) {
		f.names, f.err = openWalletPath("TNS_ADMIN in connect_string", admin)
	} else if c.alias != "" && err == nil && !given.has(tnsnamesFile) && settings.ClientFolder != "" {
		client, _ := openWalletPath(settings.ClientFolder, settings.ClientFolder) // Nobody asked for it, so it may fail.
		if client.has(tnsnamesFile) {
			f.names = client
			f.preferGiven = true
		}
	}
	return f
}

func (t *Target) resolveName(c connectString, f folders) (err error) {
	place := "connect_string"
	switch {
	case c.alias == "":
		t.descriptions, err = newDescriptions(c.root, c.options)
	case f.err != nil:
		return f.err
	default:
		t.descriptions, place, err = resolveAlias(c, f.names)
	}
	if err != nil {
		return fmt.Errorf("connect_string: %w", err)
	}
	t.trace.pass(Step{Name: StepName, Status: OK, Detail: fmt.Sprintf("%s, from %s", t, place)})
	return nil
}

// loadWallet fails only if the wallet is sure to be needed. Otherwise its error waits for TLS to fail.
func (t *Target) loadWallet(settings Settings, c connectString, f folders) error {
	if f.damaged() {
		return f.err
	}
	w, err := f.findKeys(t.descriptions[0].walletLocation)
	// A mistyped wallet_path asks for TLS as a right one does. A stale TNS_ADMIN or sqlnet.ora does not.
	named := settings.WalletPath != "" && settings.WalletPath != settings.ClientFolder && !w.fromSQLNet
	t.hasWallet = w.hasKeys() || err != nil && (named || !errors.Is(err, fs.ErrNotExist))
	for i, d := range t.descriptions {
		if t.hasWallet || d.hasTLSOptions() {
			t.descriptions[i] = d.overTLS()
		}
	}
	needsTLS := slices.ContainsFunc(t.descriptions, description.usesTLS)
	mayNeedTLS := needsTLS || slices.ContainsFunc(t.descriptions, description.lacksProtocol)
	if !mayNeedTLS || err == nil && !w.hasKeys() {
		t.trace.pass(Step{Name: StepWallet, Status: Skipped, Detail: "no keys or certificates are read"})
		return nil
	}
	if err == nil {
		t.keys, err = w.keys(settings.WalletPassword)
	}
	switch {
	case err == nil:
		t.keys.besideSystem = w.fromSQLNet
		t.trace.pass(Step{Name: StepWallet, Status: OK, Detail: fmt.Sprintf("%s: %s", w.setting, t.keys)})
		return nil
	case !needsTLS || w.fromSQLNet:
		t.walletErr = err
		t.trace.pass(Step{Name: StepWallet, Status: Warning, Detail: err.Error(), Fix: "Correct this if TLS fails."})
		return nil
	case settings.WalletPath != "" && c.alias == "":
		return fmt.Errorf(`%w; if this database needs no wallet, set wallet_path = "" or unset TNS_ADMIN`, err)
	default:
		return err
	}
}

// findKeys returns the first wallet with keys or certificates: one that was given, the one at the connect
// string's location, or the one that sqlnet.ora names.
func (f folders) findKeys(location string) (wallet, error) {
	switch {
	case f.given.hasKeys() && (f.preferGiven || !f.names.hasKeys()):
		return f.given, nil
	case f.names.hasKeys():
		return f.names, nil
	case location == systemWallet:
		return wallet{}, nil
	case location != "":
		return openWalletPath("the wallet location in connect_string", location)
	case f.err != nil:
		return wallet{}, f.err
	}
	w, err := f.names.openSQLNetWallet()
	w.fromSQLNet = true
	return w, err
}

// String names the database for messages, as host:port/service.
func (t *Target) String() string { return listDescriptions(t.descriptions) }

// Retries returns the connect string's retry_count and retry_delay. Of several descriptions, the most patient counts.
func (t *Target) Retries() (count int, delay time.Duration) {
	d := slices.MaxFunc(t.descriptions, func(a, b description) int { return cmp.Compare(a.retryCount, b.retryCount) })
	return d.retryCount, d.retryDelay
}

var parallelServicePattern = regexp.MustCompile(`(?i)_(high|medium)($|[._])`)

// EnablesParallelDML reports whether the service is one of those on which Autonomous Database does so.
func (t *Target) EnablesParallelDML() bool {
	return slices.ContainsFunc(t.descriptions, func(d description) bool {
		return parallelServicePattern.MatchString(d.service)
	})
}

type login struct {
	user, password string
	// actAs is the target of a proxy logon.
	actAs string
}

func (l login) String() string {
	if l.actAs == "" {
		return l.user
	}
	return l.user + "[" + l.actAs + "]"
}

// ProxyLogon returns the two names of a username of the form proxy[target]. For any other, target is empty.
func (s Settings) ProxyLogon() (proxy, target string) {
	parsed, _ := parseLogin(s.Username, s.Password)
	return parsed.user, parsed.actAs
}

var loginPattern = regexp.MustCompile(`^("[^"]+"|[^"\[\]\s]+)\s*(?:\[\s*("[^"]+"|[^"\[\]\s]+)\s*\])?$`)

func parseLogin(username, password string) (login, error) {
	match := loginPattern.FindStringSubmatch(strings.TrimSpace(username))
	switch {
	case username == "":
		return login{}, errors.New("username is not set")
	case strings.ContainsAny(quotedPattern.ReplaceAllString(username, ""), "/@"):
		// Messages show the user name, and this one may hold a password.
		return login{}, errors.New(
			`username must be the name alone, without /password or @database; a name that has "/" or "@" goes in double quotes`,
		)
	case match == nil:
		return login{}, errors.New("username must be one name, or proxy[target] for a proxy logon")
	case password == "":
		// go-ora would log on as the operating system's user instead.
		return login{}, errors.New("password is not set")
	}
	return login{user: match[1], actAs: match[2], password: password}, nil
}

// Schema returns the user that statements will run as, as it is written, or "" if the username is not valid.
func (s Settings) Schema() string {
	match := loginPattern.FindStringSubmatch(strings.TrimSpace(s.Username))
	if match == nil {
		return ""
	}
	return cmp.Or(match[2], match[1])
}
