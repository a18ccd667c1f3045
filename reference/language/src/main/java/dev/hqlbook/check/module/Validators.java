package dev.hqlbook.check.module;

import dev.hqlbook.diagnostic.Source;

/** The library's module {@code validators}, in HQL. See {@code book/language/contracts.md}. */
final class Validators {
  static final String NAME = "validators";

  private static final String TEXT =
      """
      module validators

      trait Email : Validator { }
      impl Email for String {
          fn validate(self) : Bool {
              parts = self.split("@")
              domain = parts[1].unwrap_or("")
              parts.size() == 2
                  and not self.starts_with("@")
                  and domain.contains(".")
                  and not domain.starts_with(".")
                  and not domain.ends_with(".")
          }
      }

      trait NonEmpty : Validator { }
      impl NonEmpty for String { fn validate(self) : Bool = not self.is_blank() }
      impl<T> NonEmpty for List<T> { fn validate(self) : Bool = not self.is_empty() }
      """;

  private Validators() {}

  static Source source() {
    return new Source("<" + NAME + ">", TEXT);
  }
}
