package connect

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/sijms/go-ora/v2/configurations"

	"terraform-provider-oracleai/internal/testkit/acctest/testwallet"
)

const sampleSQLNet = `# Written by Net Manager
NAMES.DIRECTORY_PATH= (TNSNAMES, LDAP)
NAMES.DEFAULT_DOMAIN = Example.com

WALLET_LOCATION =
  (SOURCE =
    (METHOD = FILE)
    (METHOD_DATA =
      (DIRECTORY = "C:\Program Files (x86)\wallet")  # not the default
    )
  )
SSL_SERVER_DN_MATCH=yes
`

func readSample(content string) (sqlnet, error) {
	entries, err := parseEntries(sqlnetFile, []byte(content))
	if err != nil {
		return sqlnet{}, err
	}
	return newSQLNet(entries)
}

func TestSQLNet_SaysWhereThingsAre(t *testing.T) {
	want := sqlnet{"example.com", true, protection{}, `C:\Program Files (x86)\wallet`, "sqlnet.ora line 5"}
	if got, err := readSample(sampleSQLNet); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	for content, want := range map[string]string{
		"WALLET_LOCATION=/a\nwallet_location = '/b c'":                     "/b c",
		"WALLET_LOCATION=system":                                           systemWallet,
		"WALLET_LOCATION=(SOURCE=(METHOD=MCS))":                            systemWallet,
		"ENCRYPTION_WALLET_LOCATION=(SOURCE=(METHOD_DATA=(DIRECTORY=/a)))": "",
	} {
		if got, err := readSample(content); got.walletLocation != want || err != nil {
			t.Errorf("%q: got %+v, %v", content, got, err)
		}
	}
	_, err := readSample("\nWALLET_LOCATION=(SOURCE=(METHOD=FILE))")
	wantError(t, err, "WALLET_LOCATION in sqlnet.ora line 2: expected (SOURCE=")
}

func TestSQLNet_DefaultDomainCompletesAnAlias(t *testing.T) {
	folder := testwallet.Files{
		sqlnetFile:   []byte(sampleSQLNet),
		tnsnamesFile: []byte("sales.example.com = h/sales\ncrm = h/crm\ncrm.example.com = h/other"),
	}.Folder(t)
	for _, alias := range []string{"sales", "crm"} {
		if target, err := resolveIn(folder, alias); err != nil || target.String() != "h:1521/"+alias {
			t.Errorf("%s: got %v, %v", alias, target, err)
		}
	}
	_, err := resolveIn(folder, "hr")
	wantError(t, err, "sqlnet.ora names LDAP")
}

func TestSQLNet_InAZipNamesNoFileOnThisMachine(t *testing.T) {
	keys := testwallet.NewAuthority(t).Wallet("").Folder(t)
	files := testwallet.Files{sqlnetFile: []byte("WALLET_LOCATION=" + filepath.ToSlash(keys))}
	for location, want := range map[string]bool{files.Folder(t): true, files.ZipFile(t): false} {
		target, err := resolveTLS(Settings{WalletPath: location})
		if err != nil || (target.keys.client != nil) != want {
			t.Errorf("%s: %v, or a client certificate is not %t", location, err, want)
		}
	}
}

// FuzzSQLNet holds that a file from Windows says the same, and that a later setting replaces an earlier one.
func FuzzSQLNet(f *testing.F) {
	f.Add(sampleSQLNet)
	f.Add(`WALLET_LOCATION = (SOURCE = (METHOD = file) (METHOD_DATA = (DIRECTORY="?/network/admin")))`)
	f.Fuzz(func(t *testing.T, text string) {
		text = "\n" + strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\r", "")
		plain, plainErr := readSample(text)
		windows, windowsErr := readSample("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
		if plain != windows || (plainErr == nil) != (windowsErr == nil) {
			t.Errorf("got %+v, %v, but from Windows %+v, %v", plain, plainErr, windows, windowsErr)
		}
		// The first line of the addition ends whatever the text has left open.
		later, err := readSample(text + "\n;\nWALLET_LOCATION=/last")
		if err != nil || later.walletLocation != "/last" {
			t.Errorf("the last setting gives %+v, %v", later, err)
		}
	})
}

func TestSQLNet_RequiredProtectionReachesTheDriver(t *testing.T) {
	const both = "SQLNET.ENCRYPTION_CLIENT = Required # policy\nSQLNET.CRYPTO_CHECKSUM_CLIENT=(REQUIRED)"
	const driversRequired = 3
	for _, c := range []struct {
		file, connectString string
		want                protection
	}{
		{both, "tcp://h/s", protection{true, true}},
		{both, "tcps://h/s", protection{}},
		{"SQLNET.ENCRYPTION_CLIENT = ACCEPTED # not required", "h/s", protection{}},
		{"", "jdbc:oracle:thin:@h/s?oracle.net.encryption_client=REQUIRED", protection{encryption: true}},
	} {
		target, err := resolveIn(testwallet.Files{sqlnetFile: []byte(c.file)}.Folder(t), c.connectString)
		if err != nil {
			t.Fatal(err)
		}
		config, err := configurations.ParseConfig(target.url(t.Context(), target.descriptions[0]))
		if err != nil {
			t.Fatal(err)
		}
		got := protection{config.EncServiceLevel == driversRequired, config.IntServiceLevel == driversRequired}
		if got != c.want {
			t.Errorf("%s with %q: got %+v", c.connectString, c.file, got)
		}
	}
}

func TestSQLNet_ThatCannotBeReadIsNotTakenToRequireNothing(t *testing.T) {
	tooLarge := "SQLNET.ENCRYPTION_CLIENT = REQUIRED" + strings.Repeat("\n", 8<<20)
	_, err := resolveIn(testwallet.Files{sqlnetFile: []byte(tooLarge)}.Folder(t), "h/s")
	wantError(t, err, "cannot tell whether sqlnet.ora requires encryption")
}
