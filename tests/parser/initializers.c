struct s object = { 1, .a.b[2] = { 3 }, [4 ... 5] = 6, };
