/** Compares the name that a user wrote with a function's. */

/** `ns::reduce` for `ns::reduce<float, 256u>`: what all instantiations of a template have in common. */
export function withoutTemplateArguments(name: string): string {
  let depth = 0;
  return name.replace(/[<>]|[^<>]+/g, (part) => {
    if (part === '<') depth++;
    const kept = depth === 0 ? part : '';
    if (part === '>' && depth > 0) depth--;
    return kept;
  });
}

/**
 * Whether `written` is the name in the IR, the demangled one, or that of the template, with its scopes or without. A whole signature, as `c++filt`
 * prints it, is taken for its name.
 */
export function namesFunction(written: string, irName: string | null, demangled: string | null | undefined): boolean {
  if (written === irName) return true;
  if (!demangled) return false;
  const squeezed = (name: string): string => name.replace(/\s+/g, '');
  const name = squeezed(written.replace(/^void\s+/, ''));
  const template = withoutTemplateArguments(demangled);
  const forms = [demangled, template, template.split('::').at(-1)!].map(squeezed);
  return forms.some((form) => name === form || name.startsWith(`${form}(`));
}
