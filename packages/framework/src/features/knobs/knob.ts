import {
  defineValue,
  type IExtension,
  type IValueDefinition,
  nameSchema,
  parseArgument,
} from '@holdfast/interface/session';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { keepModelTold, noteOf } from './keep-model-told.js';

const DEFAULT_MAX_LENGTH = 1000;

/** What every knob has. */
export interface IKnobOptions {
  /** The model sets it with the tool `set_<name>`, and its value is named `knob-<name>`. */
  name: string;
  /** Tells the model what it is for. */
  description: string;
  /** What a caller needs in order to set it. It is `drive` unless given. */
  access?: 'drive' | 'admin';
}

/** The limits of a number. */
export interface INumberKnobOptions extends IKnobOptions {
  min?: number;
  max?: number;
  isInteger?: boolean;
}

/** The limits of a text: one of `options`, or else any text up to `maxLength`, which is 1,000 unless given. */
export interface ITextKnobOptions<TValue extends string = string> extends IKnobOptions {
  options?: readonly TValue[];
  maxLength?: number;
}

/** List it in `extensions`, and pass it to `getValue` and `setValue`. */
export interface IKnob<TValue> extends IExtension, IValueDefinition<TValue> {}

const common = z.strictObject({
  name: nameSchema.max(48),
  description: z.string().min(1),
  access: z.enum(['drive', 'admin']).optional(),
});
const numberOptions = common.extend({
  min: z.number().optional(),
  max: z.number().optional(),
  isInteger: z.boolean().optional(),
});
const textOptions = common.extend({
  options: z.array(z.string()).min(1).optional(),
  maxLength: z.int().positive().optional(),
});

function schemaOf(initial: unknown, given: IKnobOptions): z.ZodType {
  if (typeof initial === 'string') {
    const { options, maxLength = DEFAULT_MAX_LENGTH } = parseArgument(textOptions, given, 'knob options');
    return options ? z.enum(options) : z.string().max(maxLength);
  }

  if (typeof initial === 'number') {
    const { min, max, isInteger } = parseArgument(numberOptions, given, 'knob options');
    const limits = [...(min === undefined ? [] : [z.gte(min)]), ...(max === undefined ? [] : [z.lte(max)])];
    return (isInteger ? z.int() : z.number()).check(...limits);
  }

  parseArgument(common, given, 'knob options');
  return z.boolean();
}

/** A typed session value that the model can see and set, within its limits. It is rewound with the conversation. */
export function knob(initial: boolean, options: IKnobOptions): IKnob<boolean>;
export function knob(initial: number, options: INumberKnobOptions): IKnob<number>;
export function knob<TValue extends string = string>(
  initial: NoInfer<TValue>,
  options: ITextKnobOptions<TValue>,
): IKnob<TValue>;
export function knob(initial: unknown, options: IKnobOptions): IKnob<unknown> {
  const schema = schemaOf(initial, options);
  const { name, description, access = 'drive' } = options;
  const value = defineValue({
    name: `knob-${name}`,
    description,
    schema,
    default: initial,
    ifUnfit: 'default',
    scope: 'branch',
    access,
  });

  const tool = defineTool({
    name: `set_${name}`,
    description:
      `Set the knob "${name}": ${description}\n` +
      `It is ${JSON.stringify(initial)}, unless the conversation says otherwise. The last word on it holds.`,
    input: z.object({ value: schema }),
    effect: 'inspect',
    replay: 'safe',

    async run(input, context): Promise<string> {
      await context.setValue(value, input.value);
      return noteOf(name, input.value);
    },
  });

  return { ...value, values: [value], tools: [tool], hooks: keepModelTold({ name, toolName: tool.name, value }) };
}
