#include "harness/cli/crawl/mysql_dialect.h"

#include "harness/mysql/reify.h"

void mysql_dialect_run(Crawl *crawl) {
  MysqlReifier *reifier =
      mysql_reifier_new(crawl->grammar, crawl->options->seed);
  bool is_set_up = false;
  for (const Node *tree; (tree = crawl_next(crawl));) {
    const MysqlScript *script = mysql_reify(reifier, tree);
    if (script->uses_shared && !is_set_up) {
      crawl_offer(crawl, nullptr,
                  (Statement){.setup = text_of(mysql_shared_setup)});
      is_set_up = true;
    }
    crawl_offer(crawl, tree,
                (Statement){.text = text_in(script->statement),
                            .setup = text_in(script->setup),
                            .cleanup = text_in(script->cleanup)});
  }
  mysql_reifier_free(reifier);
}
