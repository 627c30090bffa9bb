caf\u00e9 café π $dollar
