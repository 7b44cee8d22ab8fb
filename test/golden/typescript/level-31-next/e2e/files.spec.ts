import { test } from "@playwright/test";

test("serves", ({ request }) => request.get("/api/files/covers/dune.png"));
