// React.

type react_FC<P> = (props: P) => any;
type react_FunctionComponent<P> = react_FC<P>;
type react_PropsWithChildren<P> = P;
type react_RefObject<T> = { current: T };
interface react_Context<T> {}
declare function react_createContext<T>(initial: T): react_Context<T>;
declare function react_useContext<T>(context: react_Context<T>): T;
declare function react_useState<T>(initial?: T | (() => T)): [T, (next: T) => void];
declare function react_useRef<T>(initial?: T): react_RefObject<T>;
declare function react_useMemo<T>(make: () => T, inputs: any): T;
declare function react_useCallback<F>(callback: F, inputs: any): F;
