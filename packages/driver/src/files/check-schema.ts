/** Checks what a user's file holds against its schema. */
import { en } from 'zod/locales';
import * as z from 'zod/mini';

/** The checked value. Throws an `Error` that gives each fault with its place, as in `lint.ignore[0].rule: ...`. */
export function checkSchema<T>(schema: z.core.$ZodType<T>, value: unknown): T {
  const result = z.safeParse(schema, value, { error: en().localeError });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `${z.core.toDotPath(path)}: ${message}`,
  );
  throw new Error(faults.join('; '));
}
