import type { ViewDescriptor } from '../views/descriptor.ts';

const descriptors = import.meta.glob<ViewDescriptor>('../views/*/view.ts', {
  eager: true,
  import: 'default',
});

export const VIEWS = Object.entries(descriptors)
  .map(([path, descriptor]) => ({ ...descriptor, name: path.split('/').at(-2) ?? '' }))
  .sort((a, b) => a.order - b.order);
