package connect

import (
	"errors"
	"fmt"
	"strings"
)

// systemWallet is the wallet location that stands for the system's authorities.
const systemWallet = "SYSTEM"

// sqlnet is what sqlnet.ora says about where things are, and about native encryption. Its other settings are not read.
type sqlnet struct {
	defaultDomain string
	usesLDAP      bool
	protection    protection
	// walletLocation is as written, in walletPlace.
	walletLocation, walletPlace string
}

// protection is what the client requires of a connection without TLS.
type protection struct{ encryption, checksums bool }

const required = "required"

// requiredProtection takes what either sqlnet.ora or a JDBC URL's options require.
func requiredProtection(c connectString, names wallet) (protection, error) {
	file, err := names.readOraFile(sqlnetFile)
	if err != nil {
		return protection{}, fmt.Errorf("cannot tell whether %s requires encryption: %w", sqlnetFile, err)
	}
	s, _ := newSQLNet(file.entries) // A faulty WALLET_LOCATION is reported if TLS needs it.
	return protection{
		encryption: s.protection.encryption || strings.EqualFold(c.option("encryption_client"), required),
		checksums:  s.protection.checksums || strings.EqualFold(c.option("crypto_checksum_client"), required),
	}, nil
}

func (w wallet) readSQLNet() (sqlnet, error) {
	file, err := w.readOraFile(sqlnetFile)
	if err != nil {
		return sqlnet{}, err
	}
	return newSQLNet(file.entries)
}

// openSQLNetWallet returns the empty wallet if sqlnet.ora names none. A zip may not name files on this machine.
func (w wallet) openSQLNetWallet() (wallet, error) {
	if w.folder == "" {
		return wallet{}, nil
	}
	s, err := w.readSQLNet()
	if err != nil || s.walletLocation == "" || s.walletLocation == systemWallet {
		return wallet{}, err
	}
	setting := "WALLET_LOCATION in " + s.walletPlace
	location := within(w.folder, w.expand(s.walletLocation))
	named, err := openWalletPath(setting, location)
	if err == nil && !named.hasKeys() {
		err = fmt.Errorf("%s: %s holds none of %s", setting, location, strings.Join(keyFiles, ", "))
	}
	return named, err
}

// newSQLNet takes the last value of each setting. With an error, it still returns the others.
func newSQLNet(entries []entry) (s sqlnet, err error) {
	for _, e := range entries {
		line, _, _ := strings.Cut(strings.ToLower(e.text), "\n")
		isRequired := strings.HasPrefix(strings.TrimLeft(line, " \t\"'("), required)
		switch e.names[0] {
		case "names.default_domain":
			s.defaultDomain = strings.Trim(line, " \t\"'()")
		case "names.directory_path":
			s.usesLDAP = strings.Contains(line, "ldap")
		case "sqlnet.encryption_client":
			s.protection.encryption = isRequired
		case "sqlnet.crypto_checksum_client":
			s.protection.checksums = isRequired
		case "wallet_location":
			s.walletPlace = e.place()
			s.walletLocation, err = e.walletLocation()
		}
	}
	if err != nil {
		return s, fmt.Errorf("WALLET_LOCATION in %s: %w", s.walletPlace, err)
	}
	return s, nil
}

func (e entry) walletLocation() (string, error) {
	value, err := e.value()
	if err != nil {
		return "", err
	}
	setting := parameter{value: strings.Trim(value, `"'`)}
	if strings.HasPrefix(value, "(") {
		source, _, _ := cutParameter(value) // value has parsed it once.
		setting = parameter{children: []parameter{source}}
	}
	if location := walletLocation(setting); location != "" {
		return location, nil
	}
	return "", errors.New("expected (SOURCE=(METHOD=FILE)(METHOD_DATA=(DIRECTORY=folder)))")
}

// walletLocation reads a path, or the (SOURCE=...) that holds one.
func walletLocation(setting parameter) string {
	source := setting.child("source")
	switch {
	case strings.EqualFold(setting.value, systemWallet), strings.EqualFold(source.child("method").value, "mcs"):
		return systemWallet // MCS is the certificate store of Windows.
	case setting.value != "":
		return strings.TrimPrefix(setting.value, "file:")
	default:
		return source.child("method_data").child("directory").value
	}
}
