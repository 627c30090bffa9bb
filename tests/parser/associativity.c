int left = a - b - c, right = a ? b : c ? d : e;
