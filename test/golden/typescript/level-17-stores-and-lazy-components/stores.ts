import { createSlice } from "@reduxjs/toolkit";
import { defineStore } from "pinia";
import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Session { flush: () => void }

export const useCart = create(() => ({ flush: () => {} }));
export const useSession = create<Session>()(persist((set) => ({ flush: () => {} }), { name: "session" }));
export const useOrders = defineStore("orders", { state: () => ({ count: 0 }), actions: { flush() {} } });
export const useUsers = defineStore("users", () => {
  function flush() {}
  return { flush };
});
export const todos = createSlice({ name: "todos", reducers: { flush() {}, add() {} } });
export const { add } = todos.actions;
