import { z } from "zod";
import { doneSchema, nameSchema, timeSchema } from "./common";
import { endpoint } from "./endpoint";

const roleSchema = z.enum(["full", "read-only"]);
export type Role = z.infer<typeof roleSchema>;

const readTokenSchema = z.object({ id: z.string(), name: z.string(), createdAt: timeSchema });
export type ReadToken = z.infer<typeof readTokenSchema>;

export const getAccess = endpoint({
  method: "GET",
  path: "/access",
  summary: "Say what the caller's token allows",
  response: z.object({ role: roleSchema }),
});

export const listReadTokens = endpoint({
  method: "GET",
  path: "/read-tokens",
  summary: "List read-only tokens by name, newest first",
  response: z.object({ tokens: z.array(readTokenSchema) }),
});

export const createReadToken = endpoint({
  method: "POST",
  path: "/read-tokens",
  summary: "Make a read-only token. Only this answer holds it",
  body: z.strictObject({ name: nameSchema }),
  response: readTokenSchema.extend({ token: z.string() }),
});

export const revokeReadToken = endpoint({
  method: "DELETE",
  path: "/read-tokens/{tokenId}",
  summary: "Revoke a read-only token, at once and on every server",
  response: doneSchema,
});
