package money

type Amount int

func (Amount) New() {}

func New() Amount { return 0 }
