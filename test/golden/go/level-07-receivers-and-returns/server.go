package server

import "example.com/server/db"

type Cursor = db.Rows

type Server struct {
	main, spare *db.Conn
	dial        func() *db.Conn
	state       struct{ rows Cursor }
}

func (s *Server) Close() {
	s.spare.Close()
	s.dial().Close()
	s.state.rows.Close()
	(*s.main).Close()
}

func Run() {
	conn, _ := db.Open()
	defer conn.Close()
	_, rows := conn.Query()
	rows.Where().
		Where().
		Close()
	var s Server
	go s.Close()
	new(Server).Close()
	(&Server{}).main.Close()
	(*Server).Close(&s)
	db.Default.Close()
	open := func() *db.Rows { return rows }
	open().Close()
}
