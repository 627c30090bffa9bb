'a' '\'' L'a' u'a' U'a' "a\"b" u8"a" L"a" u8 "a" '"' "/* text */"
