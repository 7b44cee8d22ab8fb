// zustand. What the function makes comes before the declared state, since it has the actions' code.

interface __ZustandStore<S> {
  (): S;
  <R>(select: (state: S) => R, equals?: any): R;
  getState(): S;
  getInitialState(): S;
}

type __ZustandMaker<T, U> = (set: any, get: () => T) => U;

declare function zustand_create<T, U>(make: __ZustandMaker<T, U>): __ZustandStore<U & T>;
declare function zustand_create<T>(): <U>(make: __ZustandMaker<T, U>) => __ZustandStore<U & T>;
declare const zustand_createStore: typeof zustand_create;
declare const zustand_vanilla_createStore: typeof zustand_create;
declare const zustand_traditional_createWithEqualityFn: typeof zustand_create;

declare function zustand_middleware_persist<F>(make: F, options?: any): F;
declare const zustand_middleware_devtools: typeof zustand_middleware_persist;
declare const zustand_middleware_subscribeWithSelector: typeof zustand_middleware_persist;
declare const zustand_middleware_immer_immer: typeof zustand_middleware_persist;
