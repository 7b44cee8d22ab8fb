// Just enough of the standard library to follow a project's own types through it. This is data for
// the resolver and is never compiled. Every iterator is just `Iterator`, and references are left out.

use Option::*;
use Result::*;

enum Option<T> { Some(T), None }
enum Result<T, E> { Ok(T), Err(E) }
enum Cow<T> { Borrowed(T), Owned(T) }
enum Entry<K, V> { Occupied(Entry<K, V>), Vacant(Entry<K, V>) }
enum Poll<T> { Ready(T), Pending }
type VecDeque<T> = Vec<T>;
type BinaryHeap<T> = Vec<T>;
type BTreeSet<T> = HashSet<T>;
type BTreeMap<K, V> = HashMap<K, V>;
type RwLock<T> = Mutex<T>;
type OnceLock<T> = OnceCell<T>;
type LazyCell<T> = LazyLock<T>;
type Peekable<T> = T;
type IntoIterator<Item> = Iterator<Item>;
type DoubleEndedIterator<Item> = Iterator<Item>;
type ExactSizeIterator<Item> = Iterator<Item>;
type Iter<T> = Iterator<T>;
type IterMut<T> = Iterator<T>;
type IntoIter<T> = Iterator<T>;
type Ref<T> = __Guard<T>;
type RefMut<T> = __Guard<T>;
type MutexGuard<T> = __Guard<T>;
type RwLockReadGuard<T> = __Guard<T>;
type RwLockWriteGuard<T> = __Guard<T>;
struct bool {}
struct char {}
struct str {}
struct u8 {}
struct u16 {}
struct u32 {}
struct u64 {}
struct u128 {}
struct usize {}
struct i8 {}
struct i16 {}
struct i32 {}
struct i64 {}
struct i128 {}
struct isize {}
struct f32 {}
struct f64 {}
struct String {}
struct Vec<T> {}
struct __Slice<T> {}
struct __Tuple<T> {}
struct HashSet<T> {}
struct HashMap<K, V> {}
struct Box<T> {}
struct Rc<T> {}
struct Arc<T> {}
struct Weak<T> {}
struct Pin<T> {}
struct ManuallyDrop<T> {}
struct LazyLock<T> {}
struct __Guard<T> {}
struct Mutex<T> {}
struct RefCell<T> {}
struct Cell<T> {}
struct OnceCell<T> {}

fn __take<T>(place: T) -> T;
fn __replace<T>(place: T, value: T) -> T;
fn __once<T>(value: T) -> Iterator<T>;
// `__macro_m` says what `m!` gives.
fn __macro_vec<T>(first: T) -> Vec<T>;
fn __macro_format() -> String;
fn __macro_dbg<T>(value: T) -> T;

// What is derived, or implemented for every type.
trait __Any {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn default() -> Self;
    fn from() -> Self;
    fn try_from() -> Result<Self>;
    fn to_string(&self) -> String;
}
trait Future<Output> {}
trait Into<T> {
    fn into(self) -> T;
}
trait TryInto<T> {
    fn try_into(self) -> Result<T>;
}
trait AsRef<T> {
    fn as_ref(&self) -> T;
}
trait AsMut<T> {
    fn as_mut(&self) -> T;
}
trait Borrow<T> {
    fn borrow(&self) -> T;
}
trait Iterator<Item> {
    fn into_iter(self) -> Iterator<Item>;
    fn rev(self) -> Iterator<Item>;
    fn skip(self) -> Iterator<Item>;
    fn take(self) -> Iterator<Item>;
    fn step_by(self) -> Iterator<Item>;
    fn peekable(self) -> Iterator<Item>;
    fn fuse(self) -> Iterator<Item>;
    fn cycle(self) -> Iterator<Item>;
    fn cloned(self) -> Iterator<Item>;
    fn copied(self) -> Iterator<Item>;
    fn by_ref(self) -> Iterator<Item>;
    fn chain(self) -> Iterator<Item>;
    fn next(self) -> Option<Item>;
    fn next_back(self) -> Option<Item>;
    fn last(self) -> Option<Item>;
    fn nth(self) -> Option<Item>;
    fn peek(self) -> Option<Item>;
    fn min(self) -> Option<Item>;
    fn max(self) -> Option<Item>;
    fn filter(self, f: fn(Item)) -> Iterator<Item>;
    fn skip_while(self, f: fn(Item)) -> Iterator<Item>;
    fn take_while(self, f: fn(Item)) -> Iterator<Item>;
    fn inspect(self, f: fn(Item)) -> Iterator<Item>;
    fn find(self, f: fn(Item)) -> Option<Item>;
    fn rfind(self, f: fn(Item)) -> Option<Item>;
    fn next_if(self, f: fn(Item)) -> Option<Item>;
    fn min_by_key(self, f: fn(Item)) -> Option<Item>;
    fn max_by_key(self, f: fn(Item)) -> Option<Item>;
    fn min_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn max_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn reduce(self, f: fn(Item, Item)) -> Option<Item>;
    fn any(self, f: fn(Item)) -> bool;
    fn all(self, f: fn(Item)) -> bool;
    fn position(self, f: fn(Item)) -> Option<usize>;
    fn rposition(self, f: fn(Item)) -> Option<usize>;
    fn for_each(self, f: fn(Item));
    fn try_for_each(self, f: fn(Item));
    fn filter_map<U>(self, f: fn(Item) -> Option<U>) -> Iterator<U>;
    fn map_while<U>(self, f: fn(Item) -> Option<U>) -> Iterator<U>;
    fn map<U>(self, f: fn(Item) -> U) -> Iterator<U>;
    fn flat_map<U>(self, f: fn(Item) -> Iterator<U>) -> Iterator<U>;
    fn find_map<U>(self, f: fn(Item) -> Option<U>) -> Option<U>;
    fn flatten<U>(self: Iterator<Iterator<U>>) -> Iterator<U>;
    fn fold<U>(self, first: U, f: fn(U, Item)) -> U;
    fn enumerate(self) -> Iterator<(usize, Item)>;
    fn zip<U>(self, other: Iterator<U>) -> Iterator<(Item, U)>;
    fn partition(self, f: fn(Item)) -> (Vec<Item>, Vec<Item>);
    fn collect<B = Vec<Item>>(self) -> B;
}

// What can be looped over passes for an iterator as an argument, but has none of its methods.
impl<T> __Iterable<T> for Option<T> {}
impl<T, E> __Iterable<T> for Result<T, E> {}
impl<T> __Iterable<T> for Vec<T> {}
impl<T> __Iterable<T> for __Slice<T> {}
impl<T> __Iterable<T> for HashSet<T> {}
impl<K, V> __Iterable<(K, V)> for HashMap<K, V> {}
trait __Iterable<Item>: Iterator<Item> {
    fn into_iter(self) -> Iterator<Item>;
}

impl<T> Option<T> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn as_deref(self) -> Self;
    fn as_deref_mut(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: fn() -> U, f: fn(T) -> U) -> U;
    fn take(self) -> Self;
    fn or(self) -> Self;
    fn or_else(self) -> Self;
    fn xor(self) -> Self;
    fn replace(self) -> Self;
    fn filter(self, f: fn(T)) -> Self;
    fn take_if(self, f: fn(T)) -> Self;
    fn inspect(self, f: fn(T)) -> Self;
    fn unwrap_or_else(self, f: fn() -> T) -> T;
    fn get_or_insert_with(self, f: fn() -> T) -> T;
    fn insert(self) -> T;
    fn get_or_insert(self) -> T;
    fn get_or_insert_default(self) -> T;
    fn is_some(self) -> bool;
    fn is_none(self) -> bool;
    fn is_some_and(self, f: fn(T)) -> bool;
    fn is_none_or(self, f: fn(T)) -> bool;
    fn ok_or(self) -> Result<T>;
    fn ok_or_else(self) -> Result<T>;
    fn map<U>(self, f: fn(T) -> U) -> Option<U>;
    fn and_then<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn flatten(self) -> T;
    fn transpose<U, E>(self: Option<Result<U, E>>) -> Result<Option<U>, E>;
}
impl<T, E> Result<T, E> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn as_deref(self) -> Self;
    fn as_deref_mut(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: fn() -> U, f: fn(T) -> U) -> U;
    fn unwrap_err(self) -> E;
    fn expect_err(self) -> E;
    fn is_ok(self) -> bool;
    fn is_err(self) -> bool;
    fn unwrap_or_else(self, f: fn(E)) -> T;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn is_ok_and(self, f: fn(T)) -> bool;
    fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
    fn or_else(self, f: fn(E)) -> Result<T>;
    fn and_then<U>(self, f: fn(T) -> Result<U>) -> Result<U, E>;
    fn transpose<U>(self: Result<Option<U>, E>) -> Option<Result<U, E>>;
}
// The widely used `anyhow` adds these.
trait __Context<T> {
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
}
impl<T> __Context<T> for Option<T> {}
impl<T, E> __Context<T> for Result<T, E> {}
impl bool {
    fn then<T>(self, f: fn() -> T) -> Option<T>;
    fn then_some<T>(self, value: T) -> Option<T>;
}
impl<T> __Slice<T> {
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn first(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn first_mut(self) -> Option<T>;
    fn last_mut(self) -> Option<T>;
    fn get(self) -> Option<T>;
    fn get_mut(self) -> Option<T>;
    fn windows(self) -> Iterator<Self>;
    fn chunks(self) -> Iterator<Self>;
    fn chunks_exact(self) -> Iterator<Self>;
    fn chunks_mut(self) -> Iterator<Self>;
    fn split_first(self) -> Option<(T, Self)>;
    fn split_last(self) -> Option<(T, Self)>;
    fn split_at(self) -> (Self, Self);
    fn split_at_mut(self) -> (Self, Self);
    fn sort_by_key(self, f: fn(T));
    fn sort_unstable_by_key(self, f: fn(T));
    fn binary_search_by(self, f: fn(T));
    fn partition_point(self, f: fn(T));
    fn sort_by(self, f: fn(T, T));
    fn sort_unstable_by(self, f: fn(T, T));
    fn index(self) -> T;
    fn len(self) -> usize;
    fn to_vec(self) -> Vec<T>;
    fn map<U>(self, f: fn(T) -> U) -> [U];
}
impl<T> Vec<T> {
    type Target = [T];
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn pop(self) -> Option<T>;
    fn pop_front(self) -> Option<T>;
    fn pop_back(self) -> Option<T>;
    fn front(self) -> Option<T>;
    fn back(self) -> Option<T>;
    fn remove(self) -> T;
    fn swap_remove(self) -> T;
    fn as_slice(self) -> [T];
    fn as_mut_slice(self) -> [T];
    fn into_boxed_slice(self) -> [T];
    fn retain(self, f: fn(T));
    fn retain_mut(self, f: fn(T));
    fn dedup_by_key(self, f: fn(T));
    fn drain(self) -> Iterator<T>;
    fn split_off(self) -> Self;
}
impl<T> HashSet<T> {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn iter(self) -> Iterator<T>;
    fn drain(self) -> Iterator<T>;
    fn union(self) -> Iterator<T>;
    fn difference(self) -> Iterator<T>;
    fn intersection(self) -> Iterator<T>;
    fn get(self) -> Option<T>;
    fn take(self) -> Option<T>;
    fn first(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn retain(self, f: fn(T));
}
impl<K, V> HashMap<K, V> {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn get(self) -> Option<V>;
    fn get_mut(self) -> Option<V>;
    fn remove(self) -> Option<V>;
    fn insert(self) -> Option<V>;
    fn iter(self) -> Iterator<(K, V)>;
    fn iter_mut(self) -> Iterator<(K, V)>;
    fn drain(self) -> Iterator<(K, V)>;
    fn range(self) -> Iterator<(K, V)>;
    fn keys(self) -> Iterator<K>;
    fn into_keys(self) -> Iterator<K>;
    fn values(self) -> Iterator<V>;
    fn values_mut(self) -> Iterator<V>;
    fn into_values(self) -> Iterator<V>;
    fn index(self) -> V;
    fn entry(self) -> Entry<K, V>;
    fn retain(self, f: fn(K, V));
}
impl<K, V> Entry<K, V> {
    fn or_insert(self) -> V;
    fn or_insert_with(self) -> V;
    fn or_default(self) -> V;
    fn get(self) -> V;
    fn get_mut(self) -> V;
    fn into_mut(self) -> V;
    fn insert(self) -> V;
    fn remove(self) -> V;
    fn and_modify(self, f: fn(V)) -> Self;
}
impl String {
    type Target = str;
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn as_str(self) -> str;
}
impl str {
    fn trim(self) -> str;
    fn trim_start(self) -> str;
    fn trim_end(self) -> str;
    fn lines(self) -> Iterator<str>;
    fn split(self) -> Iterator<str>;
    fn split_whitespace(self) -> Iterator<str>;
    fn strip_prefix(self) -> Option<str>;
    fn strip_suffix(self) -> Option<str>;
    fn to_owned(self) -> String;
    fn chars(self) -> Iterator<char>;
    fn as_bytes(self) -> [u8];
    fn len(self) -> usize;
    fn parse<F>(self) -> Result<F>;
}
impl<T> Box<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
}
impl<T> Rc<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
    fn downgrade(this: Self) -> Weak<T>;
}
impl<T> Arc<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
    fn downgrade(this: Self) -> Weak<T>;
}
impl<T> Pin<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
    fn get_mut(self) -> T;
}
impl<T> ManuallyDrop<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
}
impl<T> Cow<T> {
    type Target = T;
    fn as_ref(self) -> T;
    fn into_owned(self) -> T;
    fn to_mut(self) -> T;
}
impl<T> Weak<T> {
    fn upgrade(self) -> Option<Rc<T>>;
}
impl<T> LazyLock<T> {
    type Target = T;
}
// Some libraries' locks give no `Result`, so the guard passes for one.
impl<T> __Guard<T> {
    type Target = T;
    fn unwrap(self) -> Self;
    fn expect(self) -> Self;
    fn unwrap_or_else(self) -> Self;
    fn map_err(self) -> Self;
}
impl<T> Mutex<T> {
    fn new(value: T) -> Self;
    fn lock(self) -> __Guard<T>;
    fn read(self) -> __Guard<T>;
    fn write(self) -> __Guard<T>;
    fn get_mut(self) -> __Guard<T>;
    fn into_inner(self) -> __Guard<T>;
}
impl<T> RefCell<T> {
    fn new(value: T) -> Self;
    fn borrow(self) -> __Guard<T>;
    fn borrow_mut(self) -> __Guard<T>;
    fn get_mut(self) -> T;
    fn into_inner(self) -> T;
    fn take(self) -> T;
    fn replace(self) -> T;
}
impl<T> Cell<T> {
    fn new(value: T) -> Self;
    fn get(self) -> T;
    fn take(self) -> T;
    fn replace(self) -> T;
}
impl<T> OnceCell<T> {
    fn new() -> Self;
    fn get(self) -> Option<T>;
    fn get_or_init(self, f: fn() -> T) -> T;
}
