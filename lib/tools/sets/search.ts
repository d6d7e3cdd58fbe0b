import { finalError, type ToolSet, takes } from './tool-set';

export const SEARCH: ToolSet = {
  id: 'search',
  title: 'Search',
  summary: 'Search a help centre and read its articles.',
  task: 'How long is the warranty on a kettle?',
  tools: [
    {
      name: 'search_articles',
      description:
        'Search the help centre by keywords. Returns up to five articles, each with its id and an excerpt. It covers the help centre only.',
      sideEffect: 'read-only',
      latencyMs: 450,
      parameters: takes({ query: 'A few keywords.' }),
      responses: [
        { search: 'articles' },
        {
          result:
            'No results. The help centre covers delivery, returns and warranties: for anything else, tell the user.',
        },
      ],
    },
    {
      name: 'read_article',
      description: 'Read one article in full, by the id that a search gave. Use it only when you have the id.',
      sideEffect: 'read-only',
      parameters: takes({ id: 'The article id, such as KB-1.' }),
      responses: [
        { read: 'articles/{{id}}' },
        finalError('NOT_FOUND', 'There is no article {{id}}.', 'Call search_articles to get an id.'),
      ],
    },
  ],
  world: {
    articles: {
      'KB-1': 'Delivery takes two to four working days, and is free on orders over $50.',
      'KB-2': 'Returns: send an unused item back within 30 days for a full refund.',
      'KB-3': 'The warranty on a kettle, lamp or other electrical item lasts two years. Keep the receipt.',
      'KB-4': 'Furniture is guaranteed for five years against faults in the frame.',
    },
  },
};
