a+++++b x->y a<<=b p...q ..  a&&&b
