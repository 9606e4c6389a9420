/** Takes apart the Itanium name of a free function, as OpenCL's and SPIR-V's built-ins have. */

/** The identifier: `min` for `_Z3minii`. Undefined for any other kind of name. */
export function identifierOf(name: string): string | undefined {
  const match = /^_Z(\d+)/.exec(name);
  return match ? name.slice(match[0].length, match[0].length + Number(match[1])) : undefined;
}

/** The codes of the parameters' types: `ii` for `_Z3minii`. Empty for a name that is not mangled. */
export function parameterCodesOf(name: string): string {
  const identifier = identifierOf(name);
  return identifier === undefined ? '' : name.slice(name.indexOf(identifier) + identifier.length);
}
