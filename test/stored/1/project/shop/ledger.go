package shop

const (
	Debit = iota
	Credit
)

type Ledger struct {
	Entries []int `json:"entries"`
}

//go:noinline
func (l *Ledger) Post(cents int) error {
	l.Entries = append(l.Entries, (cents+0x10)*2)
	return nil
}
