// Redux Toolkit. Dispatching an action runs the reducer of its name.

declare function _reduxjs_toolkit_createSlice<R, S>(slice: {
  reducers: R;
  selectors?: S;
}): { actions: R; caseReducers: R; selectors: S };
