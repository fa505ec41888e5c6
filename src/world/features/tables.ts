// Joins each feature's rows to the tables of fields. The compiler refuses a table that lacks a feature's rows.
import { combatField } from '../state/combat-fields.js';
import { BASE_EXTRA_FIELDS, type FieldTable } from '../state/fields.js';
import { BASE_SURROUNDING_FIELDS, type ExtraFields, type SurroundingFields } from '../state/state.js';
import { DROP_FIELDS, GEAR_FIELDS } from './gear.js';
import { NOISE_FIELDS } from './noises.js';
import { RIDING_FIELDS } from './riding.js';
import { ROUTE_FIELDS } from './routes.js';
import { SKY_FIELDS } from './sky.js';
import { STATUS_FIELDS } from './statuses.js';
import { HAZARD_FIELDS } from './surfaces.js';
import { TOKEN_FIELDS } from './tokens.js';

export const EXTRA_FIELDS: FieldTable<ExtraFields> = {
  ...BASE_EXTRA_FIELDS,
  ...RIDING_FIELDS,
  ...STATUS_FIELDS,
  ...GEAR_FIELDS,
  ...HAZARD_FIELDS,
  combat: combatField,
  ...ROUTE_FIELDS,
};

export const SURROUNDING_FIELDS: FieldTable<SurroundingFields> = {
  ...SKY_FIELDS,
  ...DROP_FIELDS,
  ...NOISE_FIELDS,
  ...BASE_SURROUNDING_FIELDS,
  ...TOKEN_FIELDS,
};
