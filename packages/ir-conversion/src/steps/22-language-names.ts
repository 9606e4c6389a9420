/** A compile unit may give its language as DWARF 6 does, by a name and a version; and `#dbg_declare_value`. */
import { debugConstant } from '@gpuir/ir-core';
import { wordsOf } from '../debug-info/fields.js';
import { statementsOf } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';

const LANGUAGES: Readonly<Record<string, string | undefined>> = {
  C: 'C11',
  C_plus_plus: 'C_plus_plus_14',
  OpenCL_C: 'OpenCL',
  Fortran: 'Fortran95',
  Ada: 'Ada95',
  Cobol: 'Cobol85',
  Pascal: 'Pascal83',
};

export const languageNames: ConversionStep = {
  release: 22,
  down(conversion) {
    for (const unit of conversion.nodes('DICompileUnit')) {
      const name = wordsOf(unit.get('sourceLanguageName'))[0]?.slice('DW_LNAME_'.length);
      if (name === undefined) continue;
      unit.delete('sourceLanguageName');
      unit.set('language', debugConstant(`DW_LANG_${LANGUAGES[name] ?? name}`));
    }
    for (const statement of statementsOf(conversion)) {
      if (statement.kind !== 'declare_value') continue;
      conversion.dropDebugInfo('#dbg_declare_value', statement.at.function);
      statement.erase();
    }
  },
};
