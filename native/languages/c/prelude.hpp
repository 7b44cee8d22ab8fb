// The built-in types, and as much of the standard library as passes the workspace's own types
// along. `std_vector` stands for `std::vector`.

template <class T> struct __pointer {
  __pointer<T> operator->();
  T operator*();
  T operator[](...);
  __pointer<T> operator+(...);
  __pointer<T> begin();
};

// Every number converts to every other. `__integer` is any that is not listed.
struct __number { __number operator+(...); };
struct __bool : __number { __bool(__number); template <class T> __bool(T *); };
struct __char : __number { __char(__number); };
struct __int : __number { __int(__number); __int operator+(...); };
struct __integer : __number { __integer(__number); __integer operator+(...); };
struct __float : __number { __float(__number); };
struct __double : __number { __double(__number); __double operator+(...); };

struct std_string {
  std_string(const char *);
  const char *c_str();
  const char *data();
  char operator[](...);
  std_string operator+(...);
  std_string substr(...);
  size_t size();
  size_t length();
  bool empty();
};
struct std_string_view { std_string_view(const char *); std_string_view(std_string); size_t size(); };
std_string std_to_string(...);

template <class T> struct __owner { T *operator->(); T operator*(); T operator[](...); T *get(); };
template <class T> struct std_unique_ptr : __owner<T> {
  template <class U> std_unique_ptr(std_unique_ptr<U>);
  T *release();
};
template <class T> struct std_shared_ptr : __owner<T> { template <class U> std_shared_ptr(__owner<U>); };
template <class T> struct std_weak_ptr { std_weak_ptr(std_shared_ptr<T>); std_shared_ptr<T> lock(); };
template <class T> struct std_optional { std_optional(T); T *operator->(); T operator*(); T value(); T value_or(...); };
template <class T> struct std_atomic { T *operator->(); T load(...); T exchange(...); };
template <class T> struct std_reference_wrapper { std_reference_wrapper(T); T get(); };
template <class A, class B> struct std_pair { A first; B second; };

template <class T> std_unique_ptr<T> std_make_unique(...);
template <class T> std_shared_ptr<T> std_make_shared(...);
template <class T> std_shared_ptr<T> std_static_pointer_cast(...);
template <class T> std_shared_ptr<T> std_dynamic_pointer_cast(...);
template <class A, class B> std_pair<A, B> std_make_pair(A, B);
template <class T> T std_move(T);
template <class T> T std_forward(T);
template <class T> T std_min(T, T);
template <class T> T std_max(T, T);
template <class T> T std_next(T, ...);
template <class T> T std_prev(T, ...);
template <class T> T std_find(T, ...);
template <class T> T std_find_if(T, ...);
template <class T> T std_lower_bound(T, ...);
template <class T> T std_upper_bound(T, ...);

template <class T> struct __iterator { T *operator->(); T operator*(); T operator[](...); __iterator<T> operator+(...); };

template <class T> struct __collection {
  typedef T value_type;
  typedef __iterator<T> iterator;
  typedef __iterator<T> const_iterator;
  typedef __iterator<T> reverse_iterator;
  typedef __iterator<T> const_reverse_iterator;
  __iterator<T> begin();
  __iterator<T> cbegin();
  __iterator<T> rbegin();
  __iterator<T> end();
  __iterator<T> find(...);
  __iterator<T> lower_bound(...);
  __iterator<T> upper_bound(...);
  size_t size();
  bool empty();
};

template <class T> struct __sequence : __collection<T> {
  T operator[](...);
  T at(...);
  T front();
  T back();
  T top();
  T emplace_back(...);
  T *data();
};

template <class K, class V> struct __table : __collection<std_pair<K, V>> {
  V operator[](...);
  V at(...);
  std_pair<__iterator<std_pair<K, V>>, bool> insert(...);
  std_pair<__iterator<std_pair<K, V>>, bool> emplace(...);
};

template <class T> struct std_vector : __sequence<T> {};
template <class T> struct std_array : __sequence<T> {};
template <class T> struct std_span : __sequence<T> { template <class U> std_span(U); };
template <class T> struct std_deque : __sequence<T> {};
template <class T> struct std_list : __sequence<T> {};
template <class T> struct std_queue : __sequence<T> {};
template <class T> struct std_stack : __sequence<T> {};
template <class T> struct std_priority_queue : __sequence<T> {};
template <class T> struct std_set : __collection<T> {};
template <class T> struct std_multiset : __collection<T> {};
template <class T> struct std_unordered_set : __collection<T> {};
template <class K, class V> struct std_map : __table<K, V> {};
template <class K, class V> struct std_multimap : __table<K, V> {};
template <class K, class V> struct std_unordered_map : __table<K, V> {};
