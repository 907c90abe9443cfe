characteristics:
  customer:
    type: text(6)
    attributes: {name: text(80), region: text(10)}
stores:
  orders:
    label: Orders from the web shop
    key: {id: text(10)}
    fields: {customer: text(6), status: text(10), currency: text(3), ordered: date, note: text}
    figures:
      quantity: integer
      price: {type: "decimal(9,2)", unit: currency, label: Price of one piece}
  open_orders:
    label: What has yet to be shipped
    key: {id: text(10)}
    fields: {customer: text(6), ordered: date}
    figures: {quantity: integer}
  stock:
    label: Pieces on the shelves
    key: {item: text(6)}
    fields: {depot: text(10)}
    figures: {pieces: integer}
  clicks:
    type: write-optimized
    fields: {visitor: text(10), page: text}
  targets:
    type: direct-update
    key: {region: text(10)}
    figures: {goal: integer}
cubes:
  sales:
    label: Revenue by customer and day
    dimensions: {customer: text(6), status: text(10), currency: text(3), ordered: date}
    figures:
      revenue: {type: "decimal(15,2)", unit: currency}
      quantity: integer
  inventory:
    dimensions: {depot: text(10)}
    figures: {pieces: integer}
sources:
  order_files: {files: inbox/orders-*.csv, delta: after-images}
  stock_files: {files: inbox/stock-*.csv, delta: snapshot}
transfers:
  read_orders:
    from: order_files
    to: orders
    errors: 20
    cleanse:
      currency: [trim, upper]
    checks:
      known_customer: {exists: customer}
      some_pieces: {range: quantity, min: 1}
      has_note: {required: note, warn: true}
  read_stock: {from: stock_files, to: stock}
  orders_to_sales:
    from: orders
    to: sales
    map: {revenue: price * quantity}
  orders_to_open: {from: orders, to: open_orders, where: "status = 'open'"}
  stock_to_inventory: {from: stock, to: inventory}
chains:
  nightly:
    schedule: "0 2 * * *"
    steps:
      read_orders: {transfer: read_orders}
      activate_orders: {activate: orders, after: read_orders}
      sales: {transfer: orders_to_sales, after: activate_orders}
      open_orders: {refresh: open_orders, after: activate_orders}
      read_stock: {transfer: read_stock}
      activate_stock: {activate: stock, after: read_stock}
      inventory: {transfer: stock_to_inventory, after: activate_stock}
  tidy:
    schedule: "0 4 * * 0"
    steps:
      compress: {compress: sales}
      check: {check: sales, after: compress}
