package db

type Conn struct{}

type Rows struct{}

func Open() (*Conn, error) { return &Conn{}, nil }

func (c *Conn) Query() (conn *Conn, rows *Rows) { return c, nil }

func (c *Conn) Close() {}

func (r *Rows) Where() *Rows { return r }

func (r *Rows) Close() {}

var Default, _ = Open()
