// Just enough of the built-in types and the standard library to follow a project's own types
// through them. A library's name is spelt with an underscore for the dot.
package prelude

type any interface{}

type slice[T any] interface {
	at() T
	key() int
	element() T
}

type table[K any, V any] interface {
	at() V
	key() K
	element() V
}

type channel[T any] interface {
	key() T
	element() T
}

type iter_Seq[T any] interface{ key() T }

type iter_Seq2[K any, V any] interface {
	key() K
	element() V
}

type atomic_Pointer[T any] interface {
	Load() *T
	Swap(value *T) *T
}

func append[S any](list S, more ...any) S
func slices_Clone[S any](list S) S
func maps_Clone[M any](table M) M
func slices_Values[T any](list []T) iter_Seq[T]
func slices_All[T any](list []T) iter_Seq2[int, T]
func slices_Backward[T any](list []T) iter_Seq2[int, T]
func slices_Collect[T any](items iter_Seq[T]) []T
func maps_Keys[K any, V any](table map[K]V) iter_Seq[K]
func maps_Values[K any, V any](table map[K]V) iter_Seq[V]

// Interfaces that projects embed in their own.

type error interface{ Error() string }
type fmt_Stringer interface{ String() string }
type io_Reader interface{ Read(p []byte) (int, error) }
type io_Writer interface{ Write(p []byte) (int, error) }
type io_Closer interface{ Close() error }
type io_Seeker interface{ Seek(offset int64, whence int) (int64, error) }
type io_ReaderAt interface{ ReadAt(p []byte, offset int64) (int, error) }

type io_ReadCloser interface {
	io_Reader
	io_Closer
}

type io_WriteCloser interface {
	io_Writer
	io_Closer
}

type io_ReadWriter interface {
	io_Reader
	io_Writer
}

type io_ReadWriteCloser interface {
	io_ReadWriter
	io_Closer
}
