import request from "supertest";

declare const app: { getHttpServer(): string };

it("removes", () => request(app.getHttpServer()).delete("/api/cats/3"));
