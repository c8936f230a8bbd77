import { z } from 'zod';

// The page's policy forbids `eval`, and zod tries it as soon as a schema is defined. So this is imported first.
z.config({ jitless: true });
