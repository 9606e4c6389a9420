/** Typed lists that any plugin can add to, such as the work-item models of targets. */

/** One plugin's entry for an extension point. List it in the plugin's `extensions`. */
export interface Extension {
  readonly point: string;
  readonly value: unknown;
}

/** A named list whose entries have the type `T`. */
export interface ExtensionPoint<T> {
  readonly name: string;
  entry(value: T): Extension;
}

/** Declares an extension point. Its name is its identity, so prefix it with that of your package. */
export function defineExtensionPoint<T>(name: string): ExtensionPoint<T> {
  return { name, entry: (value) => ({ point: name, value }) };
}
