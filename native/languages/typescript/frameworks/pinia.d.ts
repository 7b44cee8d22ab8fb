// Pinia.

declare function pinia_defineStore<S, G, A>(
  id: any,
  options: { state?: () => S; getters?: G; actions?: A },
): () => A & G & S;
declare function pinia_defineStore<S>(id: any, setup: () => S, options?: any): () => S;
declare function pinia_storeToRefs<S>(store: S): S;

// Nuxt imports it for every file.
declare const defineStore: typeof pinia_defineStore;
