import { http } from "msw";

export const server = [http.get("/api/fake", () => null)];
